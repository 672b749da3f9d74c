#pragma once

#include "models/base/Result.h"
#include "models/formats/TreeBuilder.h"

#include <QHash>

namespace tw {

/// What a Python file holds, as far as that can be told without running any of it.
struct PythonReading {
    std::vector<Tree> collections; ///< Each dict and list that is assigned, passed, or stands alone.
    std::vector<Tree> calls;       ///< The keyword arguments of each call, as a mapping.
    QHash<QString, Tree> variables;
    QStringList blanks; ///< Expressions that were left as they were written, in braces.
    QList<Finding> findings;
};

Result<PythonReading> readPython(const QString& text);

} // namespace tw
