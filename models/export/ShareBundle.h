#pragma once

#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// The job with placeholders for its secrets and local paths, and perhaps for its project and buckets too.
Job withoutPrivateParts(Job job, bool hidesProject);

/// Writes a new folder in `parent`, with the job file, the three exports and a summary. Returns its path.
Result<QString> writeShareBundle(const Job& job, bool hidesProject, const QString& parent,
                                 const ServiceRegistry& registry);

} // namespace tw
