#pragma once

#include "models/job/Job.h"
#include "models/net/Log.h"
#include "models/services/google/CloudStorage.h"

namespace tw {

struct JobListing {
    QList<RemoteJob> jobs;
    QString nextPage; ///< Empty after the last.
};

/// A service over the network. Calls block, and may be made from several threads at once.
class Remote {
public:
    Remote() = default;
    virtual ~Remote() = default;
    Q_DISABLE_COPY_MOVE(Remote)

    /// Ends every call, now and from now on.
    virtual void abort() = 0;
    virtual const Cancellation& aborted() const = 0;

    /// Where the user's settings send jobs in place of the service's own address; empty if they don't.
    virtual QUrl otherEndpoint() const = 0;
    virtual CloudResult<void> signIn() = 0;
    virtual CloudResult<void> upload(QIODevice& content, const QString& address, const ByteProgress& progress) = 0;
    /// Never makes two jobs: it sends again only after the service has refused.
    virtual CloudResult<RemoteJob> create(const Request& request) = 0;
    /// The job that carries this submission's label. Finding none proves nothing.
    virtual CloudResult<std::optional<RemoteJob>> find(const RemoteJob& expected) = 0;
    virtual CloudResult<RemoteJob> get(const JobAddress& address) = 0;
    /// A page of the jobs in `place`'s project and region.
    virtual CloudResult<JobListing> list(const JobAddress& place, const QString& page) = 0;
    virtual CloudResult<void> cancel(const JobAddress& address) = 0;
    /// The next entries, oldest first. The cursor has a page while more are waiting.
    virtual CloudResult<QList<LogEntry>> readLog(const RemoteJob& job, LogCursor& cursor) = 0;
    /// The last entries, oldest first.
    virtual CloudResult<QList<LogEntry>> endOfLog(const RemoteJob& job) = 0;
};

} // namespace tw
