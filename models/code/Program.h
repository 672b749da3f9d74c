#pragma once

#include "models/base/Cancellation.h"
#include "models/code/CodePlace.h"
#include "models/scripts/PythonOutline.h"

#include <functional>

namespace tw {

constexpr qsizetype maxScriptsRead = 2000;
constexpr qint64 maxScriptBytes = 1'000'000;

/// A script and all of the project's files that it reaches by importing. Nothing is run.
struct Program {
    struct File {
        QString path; ///< Relative to the root.
        PythonOutline outline;
        QSet<QString> running;  ///< The owners, as in Standing, that the script may reach.
        bool isCertain = false; ///< It is imported under no condition or guard, by a file that is itself.
        QList<std::pair<qsizetype, Standing>> importedFiles;

        bool runs(const Standing& standing) const { return running.contains(standing.owner); }
    };

    /// An import of something that is not the project's own.
    struct ForeignImport {
        QString module; ///< With the imported name, as in `google.cloud.storage`.
        qsizetype file = 0;
        Standing standing;
    };

    QString root;
    QList<File> files; ///< The entry first.
    QList<ForeignImport> foreignImports;
    QList<ForeignImport> absentImports; ///< Of a module that one of the project's own packages lacks.
    QList<CodeProblem> skipped;
    QSet<QString> calledNames; ///< Of the calls in code that may run.
    QSet<QString> words;       ///< The names, attributes and texts in that code.
    /// It has a shell script, a skipped file, or code that it loads by name, so it may do more than is seen here.
    bool isPartlyRead = false;

    /// Calls `visit` for each call in code that may run.
    void forEachCall(const std::function<void(const File&, const CallSite&)>& visit) const;
    bool calls(const char* pattern) const;
    bool mentions(const char* pattern) const;
    /// The file with the top-level function or class that a term names, and its definition; nulls if there is none.
    std::pair<const File*, const Definition*> definitionOf(const Term& name) const;
};

/// `entry` is a Python or shell script, relative to `root`.
Program readProgram(const QString& root, const QString& entry, const Cancellation& cancelled);

/// Whether `import module` would find something in this folder.
bool hasModule(const QString& folder, const QString& module);

/// The texts that could be relative paths, such as "conf/base.yaml".
QStringList relativePathsIn(const PythonOutline& outline);

} // namespace tw
