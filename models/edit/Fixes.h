#pragma once

#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// The finding's proposals that work: each was tried, clears the finding and adds no error.
/// One that uncovers a further error is joined with that error's fix, and its title says so.
QList<Fix> workingFixes(const Job& job, const Finding& finding, const ServiceRegistry& registry);

/// "$1.32 / h less"; empty if the price stays, or is not known afterwards.
QString describePriceChange(const Job& job, const Fix& fix, const ServiceRegistry& registry);

} // namespace tw
