#pragma once

#include "models/base/Result.h"

class QIODevice;

namespace tw {

/// Stops just past the size limit, so that a huge or endless file is refused quickly.
Result<QByteArray> readAll(QIODevice& device);
Result<QByteArray> readFile(const QString& path);

/// UTF-8, or what a byte order mark says, with plain line ends. A byte that can't be decoded becomes U+FFFD.
Result<QString> decodeText(const QByteArray& bytes);
/// The start of a text file, decoded in the same way; empty if it can't be read.
QString readText(const QString& path, qint64 maxCharacters = 1'000'000);

/// "PATH:LINE: message".
QString describeFailure(const QString& path, const Failure& failure);

} // namespace tw
