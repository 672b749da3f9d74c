#pragma once

#include "models/open/OpenedJob.h"

namespace tw {

/// Reads a job file, a service's YAML or JSON, a command or a Python dict, whichever the bytes are. Nothing is run.
/// `folder` is where the file is, for what a command names; without one, no other file is read.
Result<OpenedJob> openJob(const QByteArray& bytes, const ServiceRegistry& registry, const QString& folder = {});

} // namespace tw
