#pragma once

#include "models/services/Service.h"
#include "models/services/migration/Change.h"

namespace tw {

/// What a project is packaged from on a service that can't run it in place.
QString packagePathOf(const LocalProject& project);

/// Gives `moved`, which has its new cluster, the image or runtime that is closest to `job`'s, and its roles' own code.
QList<Change> moveSoftware(const Job& job, const Service& from, const Service& to, Job& moved);

} // namespace tw
