#pragma once

#include "models/code/CodeFacts.h"

#include <QCache>
#include <QMutex>

namespace tw {

/// The latest facts about local code, so that rules and exports need not touch the disk. Any thread may use it.
class CodeCache {
public:
    /// One for each of the job's code sources. What has not been read yet is unknown.
    QList<CodeFacts> factsOf(const Job& job) const;
    void store(const CodeFacts& facts);

    /// Reads the job's code afresh, and stores what it finds. It blocks.
    void read(const Job& job, const Cancellation& cancelled = false);
    /// Reads only what is not known yet.
    void readUnknown(const Job& job);
    /// Reads it afresh and packs it, to learn the hash that names its archive.
    void readAndHash(const Job& job, const Cancellation& cancelled = false);

private:
    mutable QMutex m_mutex;
    /// Each entry costs as much as it has files.
    QCache<CodeSource, CodeFacts> m_facts{4 * maxPackedFiles};
};

} // namespace tw
