#pragma once

#include "models/open/ConfigFinder.h"

namespace tw {

/// These give nothing where the text holds no job.

/// A vendor's command, alone or in a shell script.
std::optional<Result<OpenedJob>> openCommand(const QList<ScriptPart>& parts, const ScriptPlace& place,
                                             const ServiceRegistry& registry);

/// Python text or a notebook's cells, with calls to a vendor's client, a vendor's command, or a dict.
std::optional<Result<OpenedJob>> openPython(const QList<ScriptPart>& parts, const ScriptPlace& place,
                                            const ServiceRegistry& registry);

} // namespace tw
