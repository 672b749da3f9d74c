#pragma once

#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// A service's refusal as findings, each on the field that it names; on none if it names none.
QList<Finding> placeRefusal(const QString& message, const Job& job, const ServiceRegistry& registry);

} // namespace tw
