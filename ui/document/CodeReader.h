#pragma once

#include "models/code/CodeCache.h"
#include "ui/Background.h"

#include <memory>

namespace tw {

/// Keeps the cache's facts about the job's local code up to date, in the background.
class CodeReader : public QObject {
    Q_OBJECT

public:
    /// Hashing packs the code, which is slow for a large project. Only an export has to wait for that.
    enum class Hashing { IfSmall, Always };

    explicit CodeReader(CodeCache& cache) : m_cache(cache) {}
    ~CodeReader() override { *m_cancelled = true; }

    /// Starts over if the job's local code is not what it was.
    void follow(const Job& job);
    /// Starts over in any case, since files may have changed.
    void readAgain(const Job& job, Hashing hashing);
    bool isBusy() const { return m_isBusy; }

signals:
    /// The cache has new facts, perhaps with an earlier hash or none.
    void factsChanged();
    /// The hashes are in too.
    void finished();

private:
    void start(const Job& job, Hashing hashing, std::chrono::milliseconds delay);

    CodeCache& m_cache;
    QList<CodeSource> m_sources;
    bool m_isBusy = false;
    std::shared_ptr<Cancellation> m_cancelled = std::make_shared<Cancellation>(false);
    Background m_background;
};

} // namespace tw
