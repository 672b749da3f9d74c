#pragma once

#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// A service's refusal as findings, each on the field that it names; on none if it names none.
QList<Finding> placeRefusal(const QString& message, const Job& job, const ServiceRegistry& registry);

/// Those findings of a refusal of `refused` that `job` has not answered yet, by a change to what they are about.
QList<Finding> unansweredRefusal(QList<Finding> findings, const Job& refused, const Job& job);

} // namespace tw
