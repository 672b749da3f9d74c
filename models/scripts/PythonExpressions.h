#pragma once

#include "models/formats/TreeBuilder.h"
#include "models/scripts/PythonTokens.h"

#include <QHash>

namespace tw {

/// Works out the Python expressions that need nothing run: literals, known variables, and the ways to put text
/// together. Any other becomes its own source in braces, as a blank. Throws Failure beyond the limits.
class PythonExpressions {
public:
    explicit PythonExpressions(const QString& text) : m_text(text), m_tokens(pythonTokens(text)) {}

    const PythonToken& peek(qsizetype ahead = 0) const
    {
        return m_tokens.at(std::min(m_at + ahead, m_tokens.size() - 1));
    }
    const PythonToken& take();
    bool accept(const char* spelling);

    Tree expression();
    Tree sum(const Tree& left, const Tree& right) const;
    bool isBlank(const Tree& value) const { return value.isScalar() && blanks.contains(value.text()); }

    QHash<QString, Tree> variables;
    std::vector<Tree> arguments; ///< The dicts and lists that calls were given.
    std::vector<Tree> calls;     ///< The keyword arguments of each, as a mapping.
    QSet<QString> blanks;
    QList<Finding> findings;

private:
    struct Call {
        Tree positional = Tree::list();
        Tree keywords = Tree::map();
    };
    using Value = std::optional<Tree>; ///< Nothing where it can't be worked out.

    bool atEndOfExpression() const;
    Tree blankFrom(qsizetype first);
    Value product();
    Value postfixed();
    Value atom();
    Value dottedName();
    Value text();
    Value sequence(const char* close);
    Value dictionary();
    Call callArguments();
    Value callOf(const QString& name, const Call& call) const;
    QString formatted(const QString& format, const std::function<Value(const QString&)>& lookUp);
    Value percentFormatted(const QString& format, const Tree& values) const;
    Value variable(const QString& name);
    void charge(const Tree& value, qsizetype depth);

    QString m_text;
    QList<PythonToken> m_tokens;
    qsizetype m_at = 0;
    qsizetype m_depth = 0;
    qsizetype m_nodes = 0;
    qsizetype m_characters = 0;
    bool m_inDictionaryValue = false;
};

} // namespace tw
