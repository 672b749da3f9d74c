#pragma once

#include "models/services/Service.h"
#include "models/services/migration/Change.h"

namespace tw {

/// Gives `moved`, which has its new cluster, the image or runtime that is closest to `job`'s, and its roles' own code.
QList<Change> moveSoftware(const Job& job, const Service& from, const Service& to, Job& moved);

} // namespace tw
