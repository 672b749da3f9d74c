#pragma once

#include "models/formats/TreeBuilder.h"

#include <QHash>

namespace tw {

/// Reads one document as gcloud does: YAML 1.1 scalars, merge keys, and the first of two equal keys.
Result<ParsedText> readYaml(const QString& text);

/// Block style. `lines`, if given, receives the 1-based line of each path.
QString writeYaml(const Tree& tree, QHash<QString, int>* lines = nullptr);

/// Plain where every YAML reader takes it as this string, and quoted otherwise.
QString yamlQuote(const QString& text);

} // namespace tw
