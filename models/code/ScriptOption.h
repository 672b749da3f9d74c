#pragma once

#include "models/code/CodePlace.h"
#include "models/job/Tree.h"

namespace tw {

/// Something that a script takes on its command line.
struct ScriptOption {
    enum class Style {
        Value,      ///< `--lr 0.1` or `--lr=0.1`.
        Flag,       ///< `--verbose`.
        Positional, ///< A word by itself.
        Override,   ///< Hydra's `model.lr=0.1`.
    };

    QString name;
    Style style = Style::Value;
    QStringList aliases;
    QString offName;                 ///< `--no-cache`, for a flag that has such a form.
    QString variable;                ///< What the code calls its value.
    QString type;                    ///< `int`, `float`, `str`, `bool`, or empty if it is not known.
    bool isStrict = true;            ///< The script refuses a value of another type.
    bool takesAnyTextAsTrue = false; ///< As argparse's `type=bool` does.
    Tree defaultValue;               ///< Null if it has none, or if that is computed.
    QString defaultPattern;          ///< The default as a Term's pattern.
    bool isRequired = false;
    bool takesSeveral = false;    ///< It takes all the words that follow it.
    bool isValueOptional = false; ///< It may also stand alone.
    QStringList choices;
    QString help;
    CodePlace place;

    /// The default, with secrets masked.
    Tree shownDefault() const;
    QString defaultText() const;

    bool operator==(const ScriptOption&) const = default;
};

struct ScriptOptions {
    QList<ScriptOption> list;
    bool isComplete = false;         ///< The script has no options but these.
    bool ignoresUnknown = false;     ///< It carries on after an option that it does not have.
    bool takesPrefixes = false;      ///< `--ep` stands for `--epochs`.
    bool takesValuesInOrder = false; ///< A word by itself fills the next option, as in Fire.
    bool isHydra = false;

    bool operator==(const ScriptOptions&) const = default;
};

} // namespace tw
