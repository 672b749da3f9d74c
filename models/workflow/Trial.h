#pragma once

#include "models/workflow/Workbench.h"

class QDateTime;

namespace tw {

/// In seconds: long enough to start up and take some steps.
constexpr double trialTimeLimit = 30 * 60;

/// A cheap copy that finds the mistakes first: the same machine types, one machine for each role, one tuning trial,
/// a short time limit, and a name and an output folder of its own.
Job trialOf(const Job& job, const Workbench& workbench, const QDateTime& now);

} // namespace tw
