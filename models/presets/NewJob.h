#pragma once

#include "models/presets/Preferences.h"

namespace tw {

/// A new job with the user's defaults: the team's first, then the account's, then the place of their last job.
Job newJobWithDefaults(const ServiceRegistry& registry, const QDateTime& now, const Place& account,
                       const Preferences& preferences);

/// Gives the job the account's project and region, where it has none.
void fillMissingPlace(Job& job, const Place& account);

} // namespace tw
