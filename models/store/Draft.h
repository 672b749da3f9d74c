#pragma once

#include "models/job/Job.h"
#include "models/job/Result.h"

#include <QLockFile>

namespace tw {

/// One window's unsaved job, in a private file that it holds a lock on. A draft whose lock is free was left by a crash.
class Draft {
public:
    explicit Draft(const QString& dataFolder);

    Result<void> save(const Job& job);
    void discard();
    /// Takes over the newest draft that was left behind. One that can't be read is left as it is.
    std::optional<Job> recover();

private:
    bool lock(const QString& path);

    QString m_folder;
    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace tw
