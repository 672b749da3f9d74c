#pragma once

#include "models/base/Result.h"
#include "models/formats/TreeBuilder.h"

#include <QHash>

class QRegularExpression;

namespace tw {

/// Cuts a script into words, and puts in the variables that are known. Throws Failure.
class ShellScanner {
public:
    enum class Flavour { Bash, PowerShell, Cmd };

    explicit ShellScanner(const QString& text);

    Flavour flavour() const { return m_flavour; }
    int line() const { return m_line; }
    bool atEnd() const { return m_at >= m_text.size(); }
    QChar peek(qsizetype ahead = 0) const { return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : QChar(); }
    void advance(qsizetype count = 1);
    /// Moves past the pattern if the text here starts with it.
    QRegularExpressionMatch take(const QRegularExpression& pattern);
    QString takeLine();

    /// Passes over spaces, comments and continuations, up to a word, an operator or the end of the command.
    void skipSpace();
    /// Usually one word; an unquoted variable can make none or several.
    QStringList takeWords(bool split = true);
    /// The text of a here-document, with its variables put in.
    QString expanded(const QString& body);

    QHash<QString, QString> variables;
    bool inNotebook = false; ///< `{NAME}` is then a variable too.
    QSet<QString> blanks;
    QList<Finding> findings;

private:
    QChar escape() const;
    bool atPlaceholder() const;
    /// Null if there is no variable or substitution here.
    QString takeExpansion(bool* isKnown);
    QString takeBalanced(QChar open, QChar close);
    QString takeQuoted(QChar end);
    QString takeSingleQuoted();
    QString takeDollarQuoted();

    QString m_text;
    qsizetype m_at = 0;
    int m_line = 1;
    Flavour m_flavour = Flavour::Bash;
    qsizetype m_expandedSize = 0;
};

} // namespace tw
