#pragma once

#include "models/code/ScriptOption.h"

#include <optional>

/// Between a script's options and the words of its command line.
namespace tw {

/// Some words of a command line that belong together.
struct GivenOption {
    const ScriptOption* option = nullptr; ///< Null if the script is not known to have it.
    QString name;                         ///< As it is written; empty for a word by itself.
    QStringList values;
    qsizetype index = 0;
    qsizetype count = 1;
};

/// Takes the arguments apart as the script would. `options` must outlive the result.
QList<GivenOption> matchArguments(const QStringList& args, const ScriptOptions& options);

/// What the last use of the option gives it: `true` or `false` for a flag. Nothing if it is not used.
std::optional<QStringList> givenValues(const QList<GivenOption>& given, const ScriptOption& option);

/// Changes the option's words where they stand, and no others. No values remove it. A flag takes `true` or `false`.
QStringList withOptionValues(QStringList args, const ScriptOptions& options, const QString& name,
                             const QStringList& values);

/// A pasted command line without its start, such as `python train.py` or `torchrun --standalone train.py`.
QStringList withoutProgram(const QStringList& words);

} // namespace tw
