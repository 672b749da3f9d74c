#pragma once

#include <QStringList>

namespace tw {

struct Cause {
    QString id; ///< Such as `quota` or `gpu-memory`. Stable.
    QString title;
    QString evidence; ///< The line that shows it, with secrets masked.
    QString advice;
};

struct Explanation {
    QList<Cause> causes; ///< Likeliest first.
    QString firstError;  ///< The first line that reads like an error, if any does.
};

/// Matches a refusal or a failed job's log against `resources/failures.json`.
Explanation explain(const QString& text);

/// Every cause that the patterns can give.
QStringList causeIds();

} // namespace tw
