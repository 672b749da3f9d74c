#pragma once

#include "models/run/History.h"
#include "models/services/Remote.h"
#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// Keeping up with jobs that were submitted.

/// "Running", or "Not confirmed".
QString describeState(const Submission& submission);

/// How long its machines have run; nothing before they start.
std::optional<qint64> elapsedSeconds(const RemoteJob& job, const QDateTime& now);

/// "1 h 05 min".
QString describeElapsed(qint64 seconds);

/// The hourly list price times the billed time so far. For a tuning job, as if its parallel trials all ran throughout.
Money costSoFar(const Submission& submission, const ServiceRegistry& registry, const QDateTime& now);

/// The job's present state. One that is unconfirmed is looked for by its submission id.
CloudResult<Submission> refreshed(Submission submission, Remote& remote);

/// A job from the project's list, with its description read as a job.
Submission fromListing(const RemoteJob& job, const ServiceRegistry& registry);

/// The same with all of its job, which may have to be asked for.
CloudResult<Submission> withDetails(const Submission& submission, Remote& remote, const ServiceRegistry& registry);

/// The job to edit and submit again, under a new name where the service needs one.
Job asNewJob(const Submission& submission, const ServiceRegistry& registry, const QDateTime& now);

struct FailureText {
    QString text;
    QString logProblem; ///< Why the log could not be read, if it could not.
};

/// The job's error and the end of its log, to be explained.
FailureText failureText(const RemoteJob& job, Remote& remote);

} // namespace tw
