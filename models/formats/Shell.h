#pragma once

#include <QStringList>

/// Text for bash and zsh. None of it holds a comment: zsh runs pasted comments as commands.
namespace tw {

/// One word that means `text` exactly. It is always a single line.
QString shellQuote(const QString& text);

/// `--name=value`, quoted.
QString shellFlag(const QString& name, const QString& value);

/// One command and what it reads on standard input.
struct ShellCommand {
    QStringList lines; ///< Quoted already; joined with backslashes.
    QString input;     ///< Given as a quoted here-document.
};

/// The folder that `ShellScript::usesScratch` provides, as a quoted word to append a path to.
inline const QString scratchFolder = QStringLiteral("\"$work\"");

/// Commands that each run only if the one before succeeded.
struct ShellScript {
    QList<ShellCommand> commands;
    bool usesScratch = false; ///< Runs in a subshell, with a temporary folder that is removed afterwards.
};

QString writeShell(const ShellScript& script);

} // namespace tw
