#include "ui/document/Autosave.h"

#include "ui/document/Document.h"

namespace tw {

Autosave::Autosave(Document& document) : m_document(document), m_draft(document.environment().dataFolder)
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(500);
    // Not restarted by each edit, so that steady typing is saved too.
    const auto schedule = [this] {
        if (!m_timer.isActive())
            m_timer.start();
    };
    connect(&document, &Document::changed, this, schedule);
    connect(&document.history(), &QUndoStack::cleanChanged, this, schedule);
    connect(&m_timer, &QTimer::timeout, this, &Autosave::update);
}

std::optional<Job> Autosave::recover()
{
    m_writer.wait();
    const std::optional<Job> job = m_draft.recover();
    if (!job || m_document.registry().findService(job->service))
        return job;
    m_draft = Draft(m_document.environment().dataFolder); // It stays for a Trainwright that knows its service.
    return std::nullopt;
}

void Autosave::discard()
{
    m_timer.stop();
    m_writer.wait();
    m_draft.discard();
}

void Autosave::update()
{
    if (m_document.history().isClean())
        return discard();
    m_writer.run(
        [this, job = m_document.job()] { return m_draft.save(job); },
        [this](const Result<void>& saved) {
            if (!std::exchange(m_hasFailed, !saved) && !saved)
                emit m_document.noticed(
                    tr("The draft can’t be kept"),
                    {saved.error().message, tr("Your job is still here. Save it elsewhere with File > Save as.")});
        });
}

} // namespace tw
