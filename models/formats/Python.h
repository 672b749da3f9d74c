#pragma once

#include "models/job/Tree.h"

namespace tw {

/// A Python literal, with no final line break. The top-level key `variableKey` gets the name `variable` as its value.
QString writePython(const Tree& tree, const QString& variableKey = {}, const QString& variable = {});

QString pythonQuote(const QString& text);

} // namespace tw
