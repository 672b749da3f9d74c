#pragma once

#include "models/base/Result.h"

namespace tw {

struct PythonToken {
    enum class Kind { Name, Number, String, Format, Operator, LineEnd, End };

    Kind kind = Kind::End;
    QString text; ///< Of a string, its value; of an f-string, still with its braces.
    int line = 0;
    int column = 0;
    qsizetype start = 0;
    qsizetype end = 0;

    bool is(const char* spelling) const
    {
        return (kind == Kind::Operator || kind == Kind::Name) && text == QLatin1String(spelling);
    }
    bool isText() const { return kind == Kind::String || kind == Kind::Format; }
};

/// Comments, a notebook's `!` and `%` lines, and line breaks within brackets are dropped. Throws Failure.
QList<PythonToken> pythonTokens(const QString& text);

} // namespace tw
