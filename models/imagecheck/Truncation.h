#pragma once

#include <QByteArray>

namespace tw {

/// Whether the file ends before its first image does. Qt's decoders fill in the missing part and report success.
bool isTruncated(const QByteArray& bytes, const QByteArray& format);

} // namespace tw
