#pragma once

#include <QString>

namespace tw {

/// Control characters, line and paragraph separators, and others that must not stand raw in a file or a terminal.
bool needsEscape(char32_t codePoint);

/// A double-quoted string in the syntax that YAML and Python share.
QString doubleQuoted(const QString& text);

/// One `#` comment line for YAML or Python, with its line break. Nothing in `text` can end the comment early.
QString commentLine(const QString& text);

} // namespace tw
