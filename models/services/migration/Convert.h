#pragma once

#include "models/services/Service.h"
#include "models/services/migration/Change.h"

namespace tw {

/// The nearest job on `to`, with no regard to what the job was when it was last there.
Moved convertJob(const Job& job, const Service& from, const Service& to);

} // namespace tw
