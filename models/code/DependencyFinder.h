#pragma once

#include "models/code/Dependencies.h"

namespace tw {

/// Nothing is run: setup.py is only read.
Dependencies readDependencies(const QString& root, const CodeSource& source);

} // namespace tw
