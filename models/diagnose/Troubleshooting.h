#pragma once

#include "models/diagnose/Explain.h"
#include "models/services/registry/ServiceRegistry.h"

/// What can be done about a failure, to the job or beside it.
namespace tw {

/// Changes to the job that answer a cause. Each was tried, and adds no error.
QList<Fix> fixesForCause(const QString& cause, const Job& job, const ServiceRegistry& registry);

/// A step that the window can take for the user.
enum class FollowUpAction { None, Preflight, CheckImages, TrialRun };

struct TroubleshootingStep {
    QString title;
    QString advice;
    QString command; ///< To copy, if there is one.
    QList<Fix> fixes;
    FollowUpAction followUp = FollowUpAction::None;
};

/// What is left to try when no cause is found. `job` may be null.
QList<TroubleshootingStep> troubleshootingSteps(const Job* job, const ServiceRegistry& registry);

} // namespace tw
