#pragma once

#include "models/services/Service.h"
#include "models/services/migration/Change.h"

namespace tw {

/// The job on another service. What it was on each service is parked, and comes back with the user's changes since.
/// `services` are all that there are.
Moved moveJob(const Job& job, const Service& from, const Service& to, const QList<const Service*>& services);

} // namespace tw
