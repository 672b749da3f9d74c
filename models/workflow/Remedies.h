#pragma once

#include "models/workflow/Explain.h"
#include "models/workflow/Preflight.h"
#include "models/workflow/Workbench.h"

/// What can be done about a failure, to the job or beside it.
namespace tw {

/// Changes to the job that answer a cause. Each was tried, and adds no error.
QList<Fix> fixesForCause(const QString& cause, const Job& job, const Workbench& workbench);

/// A step that the window can take for the user.
enum class Lead { None, Preflight, CheckImages, TrialRun };

struct NextStep {
    QString title;
    QString advice;
    QString command; ///< To copy, if there is one.
    QList<Fix> fixes;
    Lead lead = Lead::None;
};

/// What is left to try when no cause is found. `job` may be null.
QList<NextStep> nextSteps(const Job* job, const Workbench& workbench);

/// The job's hardware and software and what was found, with no names, paths, values or secrets.
QString supportReport(const Explanation& explanation, const Job& job, const Workbench& workbench);

} // namespace tw
