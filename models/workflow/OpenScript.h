#pragma once

#include "models/workflow/Open.h"

namespace tw {

/// These give nothing where the text is not of their kind, or holds no job.

/// A vendor's command, alone or in a script. `neighbours` are other blocks of the same page, which may be its config.
std::optional<Result<Opened>> openCommand(const QString& text, const QStringList& neighbours, const QString& folder,
                                          const Workbench& workbench);

std::optional<Result<Opened>> openPython(const QString& text, const Workbench& workbench);

} // namespace tw
