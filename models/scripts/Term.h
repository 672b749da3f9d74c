#pragma once

#include <QList>
#include <QStringList>

namespace tw {

/// What can be told of a Python expression at a glance, without following calls or conditions.
struct Term {
    enum class Kind { Unknown, None, Bool, Number, Text, Pattern, List, Dict, Name, Call };

    Kind kind = Kind::Unknown;
    /// A literal's value, or a dotted name with its import put in, such as `argparse.ArgumentParser().add_argument`.
    /// A name starts with `?` where its first part is not known. A pattern is text with parts in braces: `{env:NAME}`
    /// for an environment variable, `{option:name}` for a script's option, `{name:…}` for a parameter or an imported
    /// constant, and `{?}` for anything else.
    QString text;
    QList<Term> items;    ///< Of a list or dict, or a call's arguments.
    QStringList keywords; ///< For each value or argument; empty for a positional one, and `*` for one that is unpacked.
    int line = 0;         ///< Of a call.
    int depth = 0;        ///< Of the items within items.

    bool is(Kind other) const { return kind == other; }
    bool isLiteral() const { return is(Kind::Bool) || is(Kind::Number) || is(Kind::Text); }
    bool isTrue() const { return is(Kind::Bool) && text == "True"; }
    /// After the last dot.
    QString lastName() const { return text.section(u'.', -1); }

    bool has(const QString& keyword) const { return keywords.contains(keyword); }
    /// A call's argument by its keyword, or else by its position if one is given. Unknown if there is none.
    Term argument(const QString& keyword, qsizetype position = -1) const;
    QList<Term> positional() const;
    /// The term as a part of a pattern.
    QString pattern() const;
};

inline const QString unknownPart = QStringLiteral("{?}");

/// A text or a pattern, whichever `text` is.
Term textTerm(const QString& text);

/// The text that a call such as `os.path.join` or `os.getenv` gives; the call itself for any other.
Term resultOf(const Term& call, const Term& receiver);

} // namespace tw
