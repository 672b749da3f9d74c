#pragma once

#include "models/base/Cancellation.h"
#include "models/base/Result.h"
#include "models/job/Job.h"

#include <QLockFile>
#include <QMutex>

#include <functional>
#include <memory>

namespace tw {

/// One window's unsaved job, in a private file that it holds a lock on. A draft whose lock is free was left by a crash.
/// Any thread may use it.
class Draft {
public:
    explicit Draft(const QString& dataFolder);

    /// `origin` is the file that the job was opened from, if any. Nothing is written once `cancelled` is set.
    Result<void> save(const Job& job, const QString& origin = {}, const Cancellation& cancelled = false);
    void discard();

    /// Takes over the newest draft that was left behind and that `isUsable`. With `origin`, only a draft of that file.
    /// Other drafts are left as they are.
    std::optional<Job> recover(const std::function<bool(const Job&)>& isUsable, const QString& origin = {});

private:
    bool lock(const QString& path);

    QMutex m_mutex;
    QString m_folder;
    QString m_path;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace tw
