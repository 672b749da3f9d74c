#pragma once

#include "models/base/Result.h"

namespace tw {

/// Atomic: the file is either as it was or complete. A job file from a newer version is never replaced.
Result<void> saveFile(const QString& path, const QString& text);

/// Whether it is one of Trainwright's own, which holds more than any export.
bool holdsJobFile(const QString& path);
/// Whether the file has a comment that `text` lacks.
bool wouldLoseComments(const QString& path, const QString& text);

void makePrivateFolder(const QString& folder);

/// Atomic too, and for its owner alone. It makes the folder if need be.
Result<void> savePrivateFile(const QString& path, const QByteArray& bytes);

} // namespace tw
