#pragma once

#include "models/base/Result.h"

#include <QStringList>

namespace tw {

/// The words of a command line as people type or paste it: with quotes, comments and several lines, continued as bash,
/// PowerShell or cmd would. Nothing is expanded, and signs such as `$`, `;` and `(` are ordinary text.
Result<QStringList> splitCommandLine(const QString& text);

/// Text that `splitCommandLine` turns back into these words.
QString joinCommandLine(const QStringList& words);

} // namespace tw
