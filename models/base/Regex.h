#pragma once

#include <QString>

namespace tw {

/// Whether all of `text` matches. Each pattern is compiled once per thread.
bool matchesWhole(const char* pattern, const QString& text);

} // namespace tw
