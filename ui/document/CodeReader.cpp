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
    *m_cancelled = true;
    m_cancelled = std::make_shared<Cancellation>(false);
    m_isBusy = !m_sources.isEmpty();
    if (!m_isBusy)
        return;

    const auto store = [this, cancelled = m_cancelled](const QList<CodeFacts>& code, bool isLast) {
        if (*cancelled)
            return;
        for (const CodeFacts& facts : code)
            m_cache.store(facts);
        m_isBusy = !isLast;
        emit factsChanged();
        if (!m_isBusy)
            emit finished();
    };
    const auto read = [this, earlier = m_cache.factsOf(job), hashing, delay, store, cancelled = m_cancelled] {
        sleepUnlessCancelled(delay, *cancelled);
        QList<CodeFacts> code;
        for (const CodeFacts& facts : earlier) {
            code.append(readCode(facts.source, *cancelled));
            code.last().hash = code.last().isUsable() ? facts.hash : QString(); // So that the preview does not flicker.
        }
        m_background.post([store, code] { store(code, false); });
        for (CodeFacts& facts : code) {
            if (hashing == Hashing::Always || facts.files.bytes() <= maxBytesHashedUnasked)
                facts = withHash(facts, *cancelled);
        }
        return code;
    };
    m_background.run(read, [store](const QList<CodeFacts>& code) { store(code, true); });
}

} // namespace tw
