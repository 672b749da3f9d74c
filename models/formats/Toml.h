#pragma once

#include "models/base/Result.h"
#include "models/job/Tree.h"

namespace tw {

/// Dates and times are read as null.
Result<Tree> readToml(const QString& text);

} // namespace tw
