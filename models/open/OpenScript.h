#pragma once

#include "models/open/OpenedJob.h"

namespace tw {

/// These give nothing where the text is not of their kind, or holds no job.

/// A vendor's command, alone or in a script. `neighbours` are other blocks of the same page, which may be its config.
std::optional<Result<OpenedJob>> openCommand(const QString& text, const QStringList& neighbours, const QString& folder,
                                             const ServiceRegistry& registry);

std::optional<Result<OpenedJob>> openPython(const QString& text, const ServiceRegistry& registry);

} // namespace tw
