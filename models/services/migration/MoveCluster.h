#pragma once

#include "models/services/Service.h"
#include "models/services/migration/Change.h"

namespace tw {

/// Gives `moved` the tier and pools on `to` that are closest to `job`'s on `from`, and says what differs.
QList<Change> moveCluster(const Spec& job, const Service& from, const Service& to, Spec& moved);

} // namespace tw
