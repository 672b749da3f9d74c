#pragma once

#include "models/services/Service.h"
#include "models/services/migration/Change.h"

namespace tw {

/// The job on another vendor's service, where only the cluster, the name, the labels and a container carry over.
Moved convertAcrossVendors(const Job& job, const Service& from, const Service& to);

} // namespace tw
