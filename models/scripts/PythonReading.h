#pragma once

#include "models/job/Tree.h"
#include "models/scripts/Script.h"

namespace tw {

/// A call to something that the script does not define itself.
struct PythonCall {
    QString name; ///< Dotted, with its import put in, as far as that is known.
    /// The library's object that it makes, or is a method of. Such objects, here and among the arguments, are mappings
    /// of their keyword arguments, with `__class__`, `__id__` and the positional ones as `__args__`.
    Tree object;
    Tree positional;
    Tree keywords;
    int line = 0;
    QList<Finding> findings; ///< What its arguments rest on.

    QString lastName() const { return name.section(u'.', -1); }
};

struct PythonCollection {
    Tree tree;
    QList<Finding> findings;
};

/// What Python text would do, as far as that can be told without running any of it.
struct PythonReading {
    QList<PythonCall> calls;
    QList<ScriptPart> commands;          ///< Those that it hands to a shell.
    QList<PythonCollection> collections; ///< Each dict and list that is left in a variable, returned, or stands alone.
    QList<std::pair<QString, Tree>> texts; ///< The variables that are left with a text.
    QStringList blanks;                    ///< Expressions that were left as they were written, in braces.
    QList<Finding> findings;
};

/// Without the keys that mark a library's objects.
Tree withoutObjectMarks(Tree tree);

} // namespace tw
