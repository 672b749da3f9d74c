#include "ui/Document.h"

#include "models/services/Move.h"
#include "models/workflow/Edits.h"

#include <QDateTime>

namespace tw {

class Document::Change : public QUndoCommand {
public:
    Change(Document& document, const QString& title, Job after, QString typedIn)
        : QUndoCommand(QString(title).replace(u'&', "&&")), m_document(document), m_before(document.job()),
          m_after(std::move(after)), m_typedIn(std::move(typedIn))
    {
    }

    void undo() override { m_document.setJob(m_before); }
    void redo() override { m_document.setJob(m_after); }
    int id() const override { return m_typedIn.isEmpty() ? -1 : 1; }
    bool mergeWith(const QUndoCommand* other) override
    {
        const auto* next = static_cast<const Change*>(other);
        if (next->m_typedIn != m_typedIn)
            return false;
        m_after = next->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    Job m_before;
    Job m_after;
    QString m_typedIn;
};

Document::Document(const Workbench& workbench, GcloudSettings gcloud)
    : m_workbench(workbench), m_gcloud(std::move(gcloud))
{
    startNewJob();
}

void Document::startNewJob()
{
    replace(newJob(m_workbench, QDateTime::currentDateTime(), m_gcloud));
}

void Document::setJob(const Job& job)
{
    m_job = job;
    m_findings = m_workbench.check(m_job);
    m_cost = service().cost(m_job);
    emit changed();
}

void Document::edit(const QString& title, const Edit& edit, const QString& typedIn)
{
    const Job before = m_job;
    Job after = m_workbench.edited(before, edit);
    if (after == before) {
        emit changed(); // The control may show a choice that the job did not take.
        return;
    }
    m_history.push(new Change(*this, title, std::move(after), typedIn));
    if (m_job.service == before.service)
        return;
    if (const QStringList changes = moveJob(before, m_workbench.service(before), service()).changes; !changes.isEmpty())
        emit noticed(tr("Now on %1").arg(service().offer().name), changes);
}

void Document::customizeTier()
{
    QStringList differences;
    edit(tr("Customize the tier"), [&](Job& job) { differences = customize(job, m_workbench); });
    emit fieldRequested({FieldId::Machine, Role::Master});
    if (!differences.isEmpty())
        emit noticed(tr("How the custom cluster differs from the tier"), differences);
}

void Document::replace(const Job& job)
{
    m_history.clear();
    setJob(job);
}

} // namespace tw
