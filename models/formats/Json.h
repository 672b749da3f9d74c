#pragma once

#include "models/formats/TreeBuilder.h"

namespace tw {

Result<ParsedText> readJson(const QString& text);

/// Indented, with keys in the tree's order.
QString writeJson(const Tree& tree, bool indents = true);

} // namespace tw
