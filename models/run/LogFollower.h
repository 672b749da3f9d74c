#pragma once

#include "models/services/Remote.h"

#include <QMutex>
#include <QSet>
#include <QThreadPool>

#include <deque>
#include <memory>

namespace tw {

/// One row of a log, kept small: a job may have a hundred thousand in memory.
struct LogLine {
    qint64 milliseconds = 0;
    QByteArray text; ///< UTF-8, with secrets masked.
    QString replica;
    LogSeverity severity = LogSeverity::Info;
};

constexpr qsizetype maxLogLines = 100'000;

/// Reads a job's log as it grows. It starts when made, and stops when destroyed or soon after the job has ended.
class LogFollower {
public:
    struct News {
        std::deque<LogLine> lines;
        QString problem; ///< Why the last read failed, if it did.
        bool caughtUp = false;
        bool finished = false;
    };

    LogFollower(std::unique_ptr<Remote> remote, RemoteJob job, RetryPolicy retryPolicy);
    ~LogFollower();
    Q_DISABLE_COPY_MOVE(LogFollower)

    void noteJobEnded() { m_jobEnded = true; }
    /// The lines since the last call. Reading waits while many are not taken, so memory stays bounded.
    News take();

private:
    void follow();
    std::deque<LogLine> linesOf(const QList<LogEntry>& entries);
    bool hasBacklog();

    std::unique_ptr<Remote> m_remote;
    RemoteJob m_job;
    RetryPolicy m_retryPolicy;
    std::atomic<bool> m_jobEnded;
    QSet<QString> m_replicas; ///< So that lines share their names.
    QMutex m_mutex;
    News m_news;
    QThreadPool m_thread;
};

} // namespace tw
