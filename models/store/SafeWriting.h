#pragma once

#include "models/job/Result.h"

class QIODevice;

namespace tw {

/// Stops just past the size limit, so that a huge or endless file is refused quickly.
Result<QByteArray> readAll(QIODevice& device);
Result<QByteArray> readFile(const QString& path);

/// Atomic: the file is either as it was or complete. A job file from a newer version is never replaced.
Result<void> saveFile(const QString& path, const QString& text);

/// Whether it is one of Trainwright's own, which holds more than any export.
bool holdsJobFile(const QString& path);
/// Whether the file has a comment that `text` lacks.
bool wouldLoseComments(const QString& path, const QString& text);

void makePrivateFolder(const QString& folder);

/// Atomic too, and for its owner alone. It makes the folder if need be.
Result<void> savePrivateFile(const QString& path, const QByteArray& bytes);

/// "PATH:LINE: message".
QString describeFailure(const QString& path, const Failure& failure);

} // namespace tw
