#pragma once

#include "models/code/Packing.h"
#include "models/run/Environment.h"
#include "models/run/History.h"
#include "models/services/Remote.h"
#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// Everything that Submit is about to do, for the user to confirm.
struct SubmitPlan {
    Job job;
    QList<PackedCode> code;
    std::optional<Submission> unconfirmedTwin; ///< An earlier submission of this very job, whose outcome is not known.
    QString demoNotice;
    QString caution; ///< What to tell the user of earlier submissions whose outcome is not known.

    QList<CodeFacts> codeFacts() const;
};

/// Packs the job's local code.
Result<SubmitPlan> planSubmit(const Job& job, const ServiceRegistry& registry, const Environment& environment,
                              const Cancellation& cancelled);

NamedValue describeUploads(const SubmitPlan& plan);
/// A heading and a sentence or two for each of project, region, cluster, upload and cost. Secrets are masked.
QList<NamedValue> describePlan(const SubmitPlan& plan, const ServiceRegistry& registry);

/// Why the user has to type the job's name; empty where a click is enough.
QString reasonToConfirmByName(const Job& job, const ServiceRegistry& registry, double aboveUsd);

/// The errors and todos.
QList<Finding> blockersOf(const Job& job, const ServiceRegistry& registry);

/// Given what is being done, and for an upload its bytes done and in all.
using SubmitProgress = std::function<void(const QString&, qint64, qint64)>;

CloudResult<void> uploadCode(const SubmitPlan& plan, Remote& remote, const SubmitProgress& progress);

/// Uploads the code and creates the job, at most once. If the plan's twin turns out to exist, that is the result,
/// and if it can't be looked for, nothing is sent.
/// Where the outcome is unknown, the submission stays in the history, to be looked for later.
CloudResult<Submission> submit(const SubmitPlan& plan, Remote& remote, const ServiceRegistry& registry,
                               const Environment& environment, const SubmitProgress& progress);

} // namespace tw
