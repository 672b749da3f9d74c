#include "ui/document/CodeReader.h"

#include "models/code/Packing.h"

namespace tw {
namespace {

constexpr qint64 maxBytesHashedUnasked = 200'000'000;
/// A path that is being typed passes through folders as large as the home folder.
constexpr std::chrono::milliseconds typingPause{400};

} // namespace

void CodeReader::follow(const Job& job)
{
    if (codeSources(job) != m_sources)
        start(job, Hashing::IfSmall, job.code.kind == CodeKind::Project ? std::chrono::milliseconds(0) : typingPause);
}

void CodeReader::readAgain(const Job& job, Hashing hashing)
{
    start(job, hashing, {});
}

void CodeReader::start(const Job& job, Hashing hashing, std::chrono::milliseconds delay)
{
    m_sources = codeSources(job);
    m_task = {};
    if (m_sources.isEmpty())
        return;
    const auto read = [this, earlier = m_cache.factsOf(job), hashing, delay](TaskContext& task) {
        sleepUnlessCancelled(delay, task.cancelled());
        QList<CodeFacts> code;
        for (const CodeFacts& facts : earlier) {
            code.append(readCode(facts.source, task.cancelled()));
            code.last().hash = code.last().isUsable() ? facts.hash : QString(); // So that the preview does not flicker.
        }
        task.report([this, code] { store(code); });
        for (CodeFacts& facts : code) {
            if (hashing == Hashing::Always || facts.files.bytes() <= maxBytesHashedUnasked)
                facts = withHash(facts, task.cancelled());
        }
        return code;
    };
    m_task = Task(read, [this](const QList<CodeFacts>& code) {
        store(code);
        // The new facts may have changed the job, and so started another reading.
        if (!isBusy())
            emit finished();
    });
}

void CodeReader::store(const QList<CodeFacts>& code)
{
    for (const CodeFacts& facts : code)
        m_cache.store(facts);
    emit factsChanged();
}

} // namespace tw
