#pragma once

#include "models/scripts/Script.h"
#include "models/scripts/ShellWord.h"

namespace tw {

/// What a script would do, as far as that can be told without running any of it.
struct ShellReading {
    struct Command {
        QList<ShellWord> words;
        ScriptFiles files; ///< What the script had written by then. `-` is the command's own input.
        QString folder;    ///< Where it runs, from the script's own folder.
        QHash<QString, QString> environment;
        QList<Finding> findings;
    };

    QList<Command> commands; ///< Only those that mention the program that was asked for.
    QStringList blanks;      ///< Variables and substitutions that were left as they were written.
    QList<Finding> findings;
};

/// How much of a script is read.
enum class ShellReach {
    AsItRuns,   ///< With no arguments given.
    Everything, ///< Also the branches that this skips, and the functions that nothing calls.
};

} // namespace tw
