#pragma once

#include "models/workflow/Workbench.h"

namespace tw {

/// A cheaper way to run the same job.
struct Saving {
    Fix fix;
    Money perHour; ///< What it saves.
    double share = 0;
    QString caveat;
};

/// Other machines with no less of anything, another region, and interruptible capacity. Each was tried, and adds no
/// conflict. The largest saving comes first.
QList<Saving> savingsFor(const Job& job, const Workbench& workbench);

} // namespace tw
