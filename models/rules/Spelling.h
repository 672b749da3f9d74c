#pragma once

#include <QStringList>

namespace tw {

/// The known name that `text` is a slip of: in case, separators or a letter or two, and never in a digit.
QString closestSpelling(const QString& text, const QStringList& known);

/// The known name that is closest to `text`, if any is close. Only ever a suggestion.
QString closestTo(const QString& text, const QStringList& known);

} // namespace tw
