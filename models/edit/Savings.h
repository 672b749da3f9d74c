#pragma once

#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// A cheaper way to run the same job.
struct CheaperOption {
    Fix fix;
    Money perHour; ///< What it saves.
    double share = 0;
    QString caveat;
};

/// Other machines with no less of anything, another region, and interruptible capacity. Each was tried, and adds no
/// conflict. The largest saving comes first.
QList<CheaperOption> cheaperOptionsFor(const Job& job, const ServiceRegistry& registry);

} // namespace tw
