#pragma once

#include "models/base/Task.h"
#include "models/code/CodeCache.h"

#include <QFileSystemWatcher>
#include <QObject>

#include <memory>

namespace tw {

/// Keeps the cache's facts about the job's local code up to date, in the background.
class CodeReader : public QObject {
    Q_OBJECT

public:
    /// Hashing packs the code, which is slow for a large project. Only an export has to wait for that.
    enum class Hashing { IfSmall, Always };

    explicit CodeReader(CodeCache& cache);

    /// Starts over if the job's local code is not what it was.
    void follow(const Job& job);
    /// Starts over in any case, since files may have changed.
    void readAgain(const Job& job, Hashing hashing);
    bool isBusy() const { return m_task.isRunning(); }

signals:
    /// The cache has new facts, perhaps with an earlier hash or none.
    void factsChanged();
    /// The hashes are in too.
    void finished();

private:
    void watch(const QList<CodeFacts>& code);
    void start(const Job& job, Hashing hashing, std::chrono::milliseconds delay);

    void store(const QList<CodeFacts>& code);

    CodeCache& m_cache;
    QList<CodeSource> m_sources;
    Job m_job;
    Hashing m_hashing = Hashing::IfSmall;
    QFileSystemWatcher m_watcher;
    Task m_task;
};

} // namespace tw
