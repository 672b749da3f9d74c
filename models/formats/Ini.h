#pragma once

#include <QString>

#include <optional>

namespace tw {

/// Nothing if the section has no such key. Commas and backslashes are plain text, as in Python's configparser.
std::optional<QString> iniValue(const QString& text, const QString& section, const QString& key);

} // namespace tw
