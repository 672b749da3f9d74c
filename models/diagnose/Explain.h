#pragma once

#include "models/code/CodeFacts.h"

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
    QString firstError;  ///< A traceback's last line, or else the first line that reads like an error.
};

/// Matches a refusal or a failed job's log against `resources/failures.json`.
/// `facts`, if they are known, make the advice more exact.
Explanation explain(const QString& text, const CodeFacts& facts = {});

/// Every cause that the patterns can give.
QStringList causeIds();

} // namespace tw
