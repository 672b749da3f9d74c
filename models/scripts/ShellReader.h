#pragma once

#include "models/base/Result.h"
#include "models/formats/TreeBuilder.h"
#include "models/scripts/ShellWord.h"

namespace tw {

/// What a script would do, as far as that can be told without running any of it.
struct ShellReading {
    struct Command {
        QList<ShellWord> words;
        /// What the script had written by then, by name; `-` is the command's own input. Each has its first line.
        QMap<QString, ShellWord> files;
    };

    QList<Command> commands; ///< Only those that mention the program that was asked for.
    QStringList blanks;      ///< Variables and substitutions that were left as they were written.
    QList<Finding> findings;
};

/// Reads bash, zsh, PowerShell, cmd or a notebook's cell: quotes, continuations, simple assignments and here-documents.
Result<ShellReading> readShell(const QString& text, const QString& program);

} // namespace tw
