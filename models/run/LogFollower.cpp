#include "models/run/LogFollower.h"

#include "models/job/Secrets.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// A longer line continues in the next row, which bounds the memory of the rows that are kept.
constexpr qsizetype maxRowBytes = 1000;
constexpr size_t maxWaitingLines = 20'000;
/// Lines can still arrive after the job has ended.
constexpr int quietPollsAfterEnd = 3;

qsizetype rowLength(const QByteArray& utf8, qsizetype from)
{
    qsizetype end = std::min(utf8.size(), from + maxRowBytes);
    while (end < utf8.size() && (utf8[end] & 0xC0) == 0x80)
        --end;
    return end - from;
}

} // namespace

LogFollower::LogFollower(std::unique_ptr<Remote> remote, RemoteJob job, RetryPolicy retryPolicy)
    : m_remote(std::move(remote)), m_job(std::move(job)), m_retryPolicy(retryPolicy), m_jobEnded(m_job.isFinished())
{
    m_thread.start([this] { follow(); });
}

LogFollower::~LogFollower()
{
    m_remote->abort();
    m_thread.waitForDone();
}

LogFollower::News LogFollower::take()
{
    const QMutexLocker lock(&m_mutex);
    return {std::exchange(m_news.lines, {}), m_news.problem, m_news.caughtUp, m_news.finished};
}

bool LogFollower::hasBacklog()
{
    const QMutexLocker lock(&m_mutex);
    return m_news.lines.size() > maxWaitingLines;
}

std::deque<LogLine> LogFollower::linesOf(const QList<LogEntry>& entries)
{
    static const QRegularExpression controls("\x1b\\[[\\d;]*[A-Za-z]|\\s+$");
    std::deque<LogLine> lines;
    for (const LogEntry& entry : entries) {
        const QString replica = *m_replicas.insert(entry.replica);
        for (const QString& line : maskSecrets(entry.text).remove(controls).split(u'\n')) {
            // A progress bar redraws itself after each carriage return.
            const QByteArray utf8 = line.section(u'\r', -1, -1, QString::SectionSkipEmpty).toUtf8();
            qsizetype from = 0;
            do {
                const qsizetype length = rowLength(utf8, from);
                lines.push_back({entry.nanoseconds / 1'000'000, QByteArray(utf8.constData() + from, length), replica,
                                 entry.severity});
                from += length;
            } while (from < utf8.size());
        }
    }
    return lines;
}

void LogFollower::follow()
{
    using namespace std::chrono_literals;
    LogCursor cursor;
    for (int quietPolls = 0; quietPolls < quietPollsAfterEnd && !m_remote->aborted();) {
        const bool hadEnded = m_jobEnded;
        const CloudResult<QList<LogEntry>> entries = m_remote->readLog(m_job, cursor);
        std::deque<LogLine> lines = linesOf(entries.value_or(QList<LogEntry>()));
        const bool caughtUp = entries && cursor.page.isEmpty();
        quietPolls = !lines.empty() ? 0 : quietPolls + (caughtUp && hadEnded ? 1 : 0);
        {
            const QMutexLocker lock(&m_mutex);
            std::move(lines.begin(), lines.end(), std::back_inserter(m_news.lines));
            m_news.problem = entries ? QString() : entries.error().message;
            m_news.caughtUp = m_news.caughtUp || caughtUp;
        }
        // A project may read its logs only so often, so a fault earns a longer rest.
        sleepUnlessCancelled(!entries   ? 3 * m_retryPolicy.poll
                             : caughtUp ? m_retryPolicy.poll
                                        : 0ms,
                             m_remote->aborted());
        while (hasBacklog() && sleepUnlessCancelled(10ms, m_remote->aborted())) {
        }
    }
    const QMutexLocker lock(&m_mutex);
    m_news.finished = true;
}

} // namespace tw
