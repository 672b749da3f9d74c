#pragma once

#include "models/job/Job.h"

namespace tw {

/// A home, Desktop, Downloads or temporary folder, or one above it: it holds far more than one project.
bool isBroadFolder(const QString& folder);

/// The project that a script belongs to, or that a folder is. For a folder the entry is left empty.
LocalProject projectAround(const QString& path);

} // namespace tw
