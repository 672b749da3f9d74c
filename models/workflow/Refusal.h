#pragma once

#include "models/workflow/Workbench.h"

namespace tw {

/// A service's refusal as findings, each on the field that it names; on none if it names none.
QList<Finding> placeRefusal(const QString& message, const Job& job, const Workbench& workbench);

} // namespace tw
