#include "models/scripts/ShellScanner.h"

#include "models/base/Text.h"
#include "models/formats/SourceText.h"

#include <QRegularExpression>

namespace tw {
namespace {

ShellScanner::Flavour flavourOf(const QString& text)
{
    // A backtick that continues a line, `$name =`, or the prompt.
    static const QRegularExpression powerShell(R"((?m) `[ \t]*$|^[ \t]*\$[\w:]+[ \t]*=|^PS [A-Z]:)");
    // A caret that continues a line, `@echo off`, `set NAME=`, the prompt, or %NAME% in a gcloud command.
    static const QRegularExpression cmd(
        R"((?mi) \^[ \t]*$|^@echo off|^set "?\w+=|^[A-Z]:\\[^>\n]*>|^[^'\n]{0,200}gcloud[^'\n]{0,400}[ =]%[A-Z_]{3,}%)");
    static const QRegularExpression bash(R"((?m) \\$|^#!/)");
    return text.contains(bash)         ? ShellScanner::Flavour::Bash
           : text.contains(powerShell) ? ShellScanner::Flavour::PowerShell
           : text.contains(cmd)        ? ShellScanner::Flavour::Cmd
                                       : ShellScanner::Flavour::Bash;
}

} // namespace

ShellScanner::ShellScanner(const QString& text) : m_text(text), m_flavour(flavourOf(text)) {}

QChar ShellScanner::escape() const
{
    return QStringView(u"\\`^").at(int(m_flavour));
}

void ShellScanner::advance(qsizetype count)
{
    for (; count > 0 && !atEnd(); --count)
        m_line += m_text.at(m_at++) == u'\n' ? 1 : 0;
}

QRegularExpressionMatch ShellScanner::take(const QRegularExpression& pattern)
{
    // Checking the whole text's encoding at each match would take quadratic time.
    auto match = pattern.match(m_text, m_at, QRegularExpression::NormalMatch,
                               QRegularExpression::AnchorAtOffsetMatchOption
                                   | QRegularExpression::DontCheckSubjectStringMatchOption);
    advance(match.capturedLength());
    return match;
}

QString ShellScanner::takeLine()
{
    const qsizetype end = m_text.indexOf(u'\n', m_at);
    QString rest = m_text.mid(m_at, end < 0 ? -1 : end - m_at);
    advance(rest.size() + 1);
    return rest;
}

void ShellScanner::skipSpace()
{
    static const QRegularExpression blank(R"([ \t]*(?:#.*)?)");
    static const QRegularExpression commentInBackticks("`#[^`\n]*`");
    while (true) {
        take(blank);
        if (m_flavour == Flavour::Bash && peek() == u'`' && take(commentInBackticks).hasMatch())
            continue;
        if (peek() != escape() || (!peek(1).isSpace() && !peek(1).isNull()))
            return;
        const bool isStray = peek(1) != u'\n' && !peek(1).isNull();
        if (isStray)
            findings.append(typoFinding(
                tw::tr("A “%1” continues a line only as its very last character; this one is taken to do so.")
                    .arg(escape()),
                m_line));
        advance();
        take(blank);
        advance(peek() == u'\n' ? 1 : 0);
    }
}

bool ShellScanner::atPlaceholder() const
{
    return matchesWhole(R"((?s)<[A-Za-z](?:[\w./:-]| (?=\w))*>.*)", m_text.mid(m_at, 80));
}

QString ShellScanner::takeBalanced(QChar open, QChar close)
{
    const qsizetype start = m_at;
    const int line = m_line;
    int depth = 0;
    do {
        if (atEnd())
            throw Failure{tw::tr("A “%1” is never closed.").arg(open), line};
        depth += peek() == close && depth > 0 ? -1 : peek() == open ? 1 : 0;
        advance();
    } while (depth > 0);
    return m_text.sliced(start, m_at - start);
}

QString ShellScanner::takeExpansion(bool* isKnown)
{
    static const QRegularExpression dollar(R"(\$(?:(?:env:)?([A-Za-z_]\w*)|[\d@*]))");
    static const QRegularExpression percent(R"(%([A-Za-z_]\w*)%|%[1-9*])");
    static const QRegularExpression notebook(R"(\{([A-Za-z_][^{}\n,:]{0,100})\})");
    static const QRegularExpression braced(R"(^\$\{(\w+)(?::?[-=?].*)?\}$)");
    QString written;
    QString name;
    const bool hasDollars = m_flavour != Flavour::Cmd && peek() == u'$';
    if (hasDollars && (peek(1) == u'{' || peek(1) == u'(')) {
        advance();
        written = u'$' + takeBalanced(peek(), peek() == u'{' ? u'}' : u')');
        name = braced.match(written).captured(1);
    } else if (m_flavour == Flavour::Bash && peek() == u'`') {
        written = takeBalanced(u'`', u'`');
    } else if (hasDollars || (m_flavour == Flavour::Cmd && peek() == u'%') || (inNotebook && peek() == u'{')) {
        const auto match = take(hasDollars ? dollar : peek() == u'%' ? percent : notebook);
        written = match.captured();
        name = match.captured(1);
    }
    if (written.isEmpty())
        return {};
    const auto value = variables.constFind(m_flavour == Flavour::Bash ? name : name.toUpper());
    *isKnown = value != variables.cend() && !(value->isEmpty() && written.contains(u':'));
    if (!*isKnown) {
        // Where quotes end, `"$A"b` would become the other variable `$Ab`.
        const bool runsOn = hasDollars && !name.isEmpty() && !written.endsWith(u'}') && peek() == u'"'
                            && (peek(1).isLetterOrNumber() || peek(1) == u'_');
        return *blanks.insert(runsOn ? "${" + name + u'}' : written);
    }
    m_expandedSize += value->size();
    if (m_expandedSize > maxSourceBytes)
        throw Failure{tw::tr("With its variables put in, the script is larger than 5 MB."), m_line, true};
    return QString("") + *value;
}

/// With a null `end`, up to the end of the text.
QString ShellScanner::takeQuoted(QChar end)
{
    const int line = m_line;
    QString text;
    bool isKnown = false;
    while (peek() != end) {
        if (atEnd())
            throw Failure{tw::tr("A quote is never closed."), line};
        const bool escapes =
            m_flavour == Flavour::PowerShell
            || (m_flavour == Flavour::Bash && (QStringView(u"$`\\\n").contains(peek(1)) || peek(1) == end));
        if ((peek() == escape() && escapes) || (m_flavour == Flavour::Cmd && peek() == u'\\' && peek(1) == u'"')) {
            if (peek(1) != u'\n')
                text += peek(1);
            advance(2);
        } else if (const QString expansion = takeExpansion(&isKnown); !expansion.isNull()) {
            text += expansion;
        } else {
            text += peek();
            advance();
        }
    }
    advance();
    return text;
}

QString ShellScanner::takeSingleQuoted()
{
    const QString text = takeBalanced(u'\'', u'\'').sliced(1).chopped(1);
    if (!inNotebook)
        return text;
    // A notebook puts in its variables before the shell sees any quote.
    static const QRegularExpression variable(R"(\{([A-Za-z_]\w*)\})");
    QString filled = text;
    for (const auto& match : variable.globalMatch(text.left(10'000)))
        filled.replace(match.captured(), variables.contains(match.captured(1)) ? variables[match.captured(1)].left(500)
                                                                               : *blanks.insert(match.captured()));
    return filled;
}

QString ShellScanner::takeDollarQuoted()
{
    static const QRegularExpression piece(R"((?s)\\x([\da-fA-F]{1,2})|\\(.)|([^\\']+))");
    const int line = m_line;
    QByteArray bytes;
    advance(2);
    while (peek() != u'\'') {
        const auto match = take(piece);
        if (!match.hasMatch())
            throw Failure{tw::tr("A quote is never closed."), line};
        const qsizetype control = match.capturedLength(2) > 0 ? QStringView(u"ntr").indexOf(match.capturedView(2)) : -1;
        bytes += match.capturedLength(1) > 0 ? QByteArray(1, char(match.captured(1).toInt(nullptr, 16)))
                 : control >= 0              ? QByteArray(1, "\n\t\r"[control])
                                             : (match.captured(2) + match.captured(3)).toUtf8();
    }
    advance();
    return QString::fromUtf8(' ' + bytes).mid(1); // The space keeps a leading U+FEFF.
}

QStringList ShellScanner::takeWords(bool split)
{
    QStringList words;
    std::optional<QString> word;
    const auto add = [&word](const QString& text) { (word ? *word : word.emplace()) += text; };
    const QStringView ends = m_flavour == Flavour::Cmd ? u" \t\n&|<>" : u" \t\n;&|<>()";
    while (!atEnd()) {
        const QChar c = peek();
        bool isKnown = false;
        if (c == u'<' && atPlaceholder()) {
            add(*blanks.insert(takeBalanced(u'<', u'>')));
        } else if (ends.contains(c)
                   || (c == escape() && m_text.mid(m_at + 1, 200).section(u'\n', 0, 0).trimmed().isEmpty()
                       && peek(1) != u'\n')) {
            break;
        } else if (c == escape()) {
            if (peek(1) != u'\n')
                add(peek(1));
            advance(2);
        } else if (c == u'"') {
            advance();
            add(takeQuoted(u'"'));
        } else if (m_flavour != Flavour::Cmd && (c == u'\'' || (c == u'$' && peek(1) == u'\''))) {
            add(c == u'$' ? takeDollarQuoted() : takeSingleQuoted());
        } else if (const QString expansion = takeExpansion(&isKnown); expansion.isNull()) {
            add(c);
            advance();
        } else if (!isKnown || !split || m_flavour == Flavour::PowerShell) {
            add(expansion);
        } else {
            // An unquoted value falls apart at its spaces, but a blank within it stays whole.
            // A word, in which a substitution or placeholder may hold spaces, or (group 1) the space between words.
            static const QRegularExpression parts(R"((?:\$\([^)]{0,200}\)|`[^`]{0,200}`|<[\w -]{1,60}>|\S)++|(\s+))");
            for (const auto& part : parts.globalMatch(expansion)) {
                if (part.capturedLength(1) == 0)
                    add(part.captured());
                else if (word)
                    words.append(*std::exchange(word, std::nullopt));
            }
        }
    }
    return word ? words << *word : words;
}

QString ShellScanner::expanded(const QString& body)
{
    const auto saved = std::tuple(std::exchange(m_text, body), std::exchange(m_at, 0), m_line);
    m_line -= int(body.count(u'\n')) + 1;
    QString text = takeQuoted(QChar());
    std::tie(m_text, m_at, m_line) = saved;
    return text;
}

} // namespace tw
