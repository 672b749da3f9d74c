#pragma once

#include "models/base/Platform.h"
#include "models/job/Finding.h"

#include <QDir>
#include <QHash>
#include <QMap>

#include <functional>
#include <optional>

namespace tw {

/// A file that a script has written by some point.
struct ScriptFile {
    std::optional<QString> text; ///< Nothing where that can't be worked out.
    int line = 0;                ///< Where the text starts in the script, or where the file is written.
    bool keepsLines = false;     ///< Its lines are the script's own, as in a here-document.
    QList<Finding> findings;     ///< What was assumed on the way.

    bool operator==(const ScriptFile& other) const { return text == other.text && line == other.line; }
};

/// By their paths from the script's folder.
using ScriptFiles = QMap<QString, ScriptFile>;

/// The key in ScriptFiles of a path that is named in `folder`.
inline QString pathFrom(const QString& folder, QString path)
{
    path.replace(u'\\', u'/');
    const bool isRelative = !folder.isEmpty() && QDir::isRelativePath(path) && !path.startsWith(u'$');
    return cleanLinuxPath(isRelative ? folder + u'/' + path : path);
}

/// Gives the text of a file near the script, if there is one and it may be read.
using NeighbourReader = std::function<std::optional<QString>(const QString& path)>;

/// Text to read as one script: a whole file, a notebook's cell, a workflow's step, or a command that Python runs.
struct ScriptPart {
    QString text;
    int firstLine = 1;
    QHash<QString, QString> environment;
    ScriptFiles files;
    QStringList blanks;      ///< Unknown values that stand in the text.
    QList<Finding> findings; ///< They hold for each job in it.
};

/// A finding that the job rests on a default or a guess.
inline Finding assumption(const QString& message, int line, Severity severity = Severity::Warning)
{
    return {.rule = "assumed-value", .severity = severity, .message = message, .line = line};
}

} // namespace tw
