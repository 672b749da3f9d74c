#pragma once

#include "models/job/Tree.h"

namespace tw {

/// Whether the text has a curly quote, a long dash, or a special or invisible space, as chat programs and web pages
/// add.
bool hasTypography(const QString& text);
/// Whether a key at any depth has one. That is how they show in text that still parses as YAML.
bool hasTypographyInKeys(const Tree& tree);

struct PlainText {
    QString text;
    qsizetype firstChange = -1; ///< A position in the original; below zero if nothing was changed.
};

/// Replaces those characters with the ones that were typed, except within straight quotes and comments.
PlainText withoutTypography(const QString& text);

} // namespace tw
