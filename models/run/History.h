#pragma once

#include "models/job/Job.h"
#include "models/job/Result.h"
#include "models/net/RemoteJob.h"

namespace tw {

/// A job in the cloud, or on its way there.
struct Submission {
    RemoteJob remote; ///< As last seen.
    Job job;
    bool isOwn = false;  ///< Submitted from this computer, and so kept in the history.
    QString fingerprint; ///< Of the request, with its code and without its label.

    /// It was sent, but no reply came, and it has not been found since.
    bool isUnconfirmed() const { return remote.address.id.isEmpty(); }

    void learn(const RemoteJob& seen);
};

/// What was submitted here. Each submission is a private file of its own, so two programs never overwrite each other.
class History {
public:
    explicit History(const QString& dataFolder) : m_folder(dataFolder.isEmpty() ? QString() : dataFolder + "/history")
    {
    }

    Result<void> save(const Submission& submission) const;
    void forget(const Submission& submission) const;
    /// A file that can't be read is left alone, and told of in `problems`.
    QList<Submission> load(QStringList* problems = nullptr) const;

private:
    QString pathOf(const Submission& submission) const;

    QString m_folder;
};

} // namespace tw
