#pragma once

#include "models/code/Packing.h"
#include "models/services/Remote.h"
#include "models/workflow/Environment.h"
#include "models/workflow/History.h"
#include "models/workflow/Workbench.h"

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
Result<SubmitPlan> planSubmit(const Job& job, const Workbench& workbench, const Environment& environment,
                              const Cancellation& cancelled);

NamedValue describeUploads(const SubmitPlan& plan);
/// A heading and a sentence or two for each of project, region, cluster, upload and cost. Secrets are masked.
QList<NamedValue> describePlan(const SubmitPlan& plan, const Workbench& workbench);

/// Why the user has to type the job's name; empty where a click is enough.
QString reasonToAskTwice(const Job& job, const Workbench& workbench, double aboveUsd);

/// The errors and todos.
QList<Finding> blockersOf(const Job& job, const Workbench& workbench);

/// Given what is being done, and for an upload its bytes done and in all.
using SubmitProgress = std::function<void(const QString&, qint64, qint64)>;

CloudResult<void> uploadCode(const SubmitPlan& plan, Remote& remote, const SubmitProgress& progress);

/// Uploads the code and creates the job, at most once. If the plan's twin turns out to exist, that is the result,
/// and if it can't be looked for, nothing is sent.
/// Where the outcome is unknown, the submission stays in the history, to be looked for later.
CloudResult<Submission> submit(const SubmitPlan& plan, Remote& remote, const Workbench& workbench,
                               const Environment& environment, const SubmitProgress& progress);

} // namespace tw
