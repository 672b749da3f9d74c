#pragma once

#include "models/base/Result.h"
#include "models/scripts/ShellReading.h"

namespace tw {

/// Reads bash or zsh, and the plainer forms of PowerShell, cmd and a pasted notebook. The parts share their files.
Result<ShellReading> readShell(const QList<ScriptPart>& parts, const QString& program,
                               const NeighbourReader& readNeighbour = {}, ShellReach reach = ShellReach::AsItRuns);

} // namespace tw
