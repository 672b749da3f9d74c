#pragma once

#include "models/base/Text.h"

namespace tw {

/// A line of a project's file. The path is relative to the project's root.
struct CodePlace {
    QString file;
    int line = 0;

    /// "train.py, line 3".
    QString describe() const { return line > 0 ? tw::tr("%1, line %2").arg(excerpt(file)).arg(line) : excerpt(file); }
    bool operator==(const CodePlace&) const = default;
};

struct CodeProblem {
    CodePlace place;
    QString message;
};

} // namespace tw
