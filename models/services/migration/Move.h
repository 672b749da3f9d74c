#pragma once

#include "models/services/Service.h"
#include "models/services/migration/Change.h"

namespace tw {

struct Moved {
    Job job;
    QList<Change> changes;
};

/// The job on another service. What has no counterpart is parked, and what was parked for `to` comes back.
Moved moveJob(const Job& job, const Service& from, const Service& to);

} // namespace tw
