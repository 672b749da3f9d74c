#pragma once

#include "models/base/Result.h"
#include "models/scripts/PythonReading.h"

namespace tw {

/// Follows the parts in turn, as a notebook's cells, with each option at its default. If `isEnough` is not content, it
/// also follows the branches that those defaults skip, and then the functions that nothing calls.
Result<PythonReading> readPython(const QList<ScriptPart>& parts, const NeighbourReader& readNeighbour = {},
                                 const std::function<bool(const PythonReading&)>& isEnough = {});

} // namespace tw
