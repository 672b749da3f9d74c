#pragma once

#include "models/code/CodeSource.h"

namespace tw {

/// As a project's `dependencyFile`: install nothing.
inline const QString noDependencyFile = QStringLiteral("none");

struct DependencyProblem {
    QString file;
    int line = 0;
    QString message;
    bool isFatal = false; ///< The list can't be had. Otherwise one line of it is left out.
};

/// What a project needs installed. Paths are relative to its root.
struct Dependencies {
    QString file;        ///< Where the list came from; empty if there is none.
    QStringList choices; ///< Every file that it could come from, best first.

    QStringList requirements;
    QStringList constraints; ///< Versions to use for packages that something else asks for.
    QStringList pipOptions;
    QStringList localFiles;    ///< Wheels and folders in the project that pip will read.
    QStringList condaPackages; ///< These are not installed.
    QList<DependencyProblem> problems;

    QString python; ///< The versions that the project says it needs, such as `>=3.11`.
    QString pythonFile;
    QString preferredPython; ///< The one that it was developed with, such as 3.11.

    QString name; ///< These are the project's own, as a package.
    QString version;
    bool needsCompiling = false;
    QStringList buildRequirements;
};

} // namespace tw
