#pragma once

#include "models/scripts/PythonSyntax.h"
#include "models/scripts/Script.h"

namespace tw {

/// Parses the text as it is, or else as it was meant: with a notebook's `!` and `%` lines as calls, without
/// prompts, or with a missing comma. Throws Failure for an open bracket, unless it is one of several cells.
PythonSource parseRepairing(const ScriptPart& part, bool isCell, QList<Finding>& findings);

} // namespace tw
