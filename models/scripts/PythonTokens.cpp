#include "models/scripts/PythonTokens.h"

#include "models/base/Text.h"
#include "models/formats/TreeBuilder.h"

#include <QRegularExpression>

namespace tw {
namespace {

using TokenKind = PythonToken::Kind;

QString unescaped(const QString& body)
{
    // Group 1 is a hexadecimal escape, 2 an octal one, and 3 a single character.
    static const QRegularExpression escape(
        R"((?s)\\(?:(?|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00[01][\da-fA-F]{5}))|([0-7]{1,3})|([ntrbfav\n\\'"/])))");
    QString text;
    qsizetype done = 0;
    for (const auto& match : escape.globalMatch(body)) {
        text += QStringView(body).sliced(done, match.capturedStart() - done);
        done = match.capturedEnd();
        const QString letter = match.captured(3);
        if (letter.isEmpty())
            text += QChar::fromUcs4(match.capturedLength(1) > 0 ? match.captured(1).toUInt(nullptr, 16)
                                                                : match.captured(2).toUInt(nullptr, 8));
        else if (const qsizetype control = QStringView(u"ntrbfav").indexOf(letter); control >= 0)
            text += QStringView(u"\n\t\r\b\f\a\v").at(control);
        else if (letter != "\n")
            text += letter;
    }
    return text + body.sliced(done);
}

/// Just past the closing quote of the string whose body starts at `from`; below zero if it has none.
qsizetype endOfString(const QString& text, qsizetype from, const QString& quote)
{
    for (qsizetype at = from; at < text.size() && (quote.size() > 1 || text[at] != u'\n'); ++at) {
        if (text[at] == u'\\')
            ++at;
        else if (QStringView(text).sliced(at).startsWith(quote))
            return at + quote.size();
    }
    return -1;
}

} // namespace

QList<PythonToken> pythonTokens(const QString& text)
{
    static const QRegularExpression next(
        R"((?m)\G(?:(^[ \t]*(?:[!%](?:.*\\\n)*+.*|>>> |\.\.\. )|[ \t\f]+|\\\n|#.*|(?<![^\s,{\[])//.*|/\*[^*]*\*/)|(?i:([rbuf]{0,2}))("""|'''|"|'))"
        R"(|(\d[\d_]*\.?\d*(?:[eE][-+]?\d+)?|\.\d+(?:[eE][-+]?\d+)?)|(\w+)|\*\*|[-+=!<>:]=|[\s\S]))");
    QList<PythonToken> tokens;
    QList<PythonToken> open;
    int line = 1;
    qsizetype commas = 0;
    qsizetype lineStart = 0;
    for (qsizetype at = 0; at < text.size();) {
        const auto match = next.match(text, at, QRegularExpression::NormalMatch,
                                      QRegularExpression::DontCheckSubjectStringMatchOption);
        PythonToken token{TokenKind::Operator,
                          match.captured(),
                          line,
                          int(at - lineStart),
                          at,
                          std::max(match.capturedEnd(), at + 1)};
        if (match.capturedLength(3) > 0) {
            const QString prefix = match.captured(2).toLower();
            token.end = endOfString(text, match.capturedEnd(), match.captured(3));
            if (token.end < 0)
                throw Failure{tr("A quote is never closed."), line};
            const QString body =
                text.sliced(match.capturedEnd(), token.end - match.capturedEnd() - match.capturedLength(3));
            token.kind = prefix.contains(u'f') ? TokenKind::Format : TokenKind::String;
            token.text = prefix.contains(u'r') || !body.contains(u'\\') ? body : unescaped(body);
        } else {
            token.kind = match.capturedLength(4) > 0   ? TokenKind::Number
                         : match.capturedLength(5) > 0 ? TokenKind::Name
                         : token.text == "\n"          ? TokenKind::LineEnd
                                                       : token.kind;
        }
        if (token.is("(") || token.is("[") || token.is("{")) {
            open.append(token);
        } else if (token.is(")") || token.is("]") || token.is("}")) {
            if (open.isEmpty() || !QStringView(u"() [] {}").contains(open.takeLast().text + token.text))
                throw Failure{tr("This “%1” closes no bracket of its kind.").arg(token.text), line};
        }
        if (open.size() > maxNesting)
            throw tooDeep(line);
        // A value takes up to four tokens, with its key, colon and comma.
        commas += token.is(",") ? 1 : 0;
        if (tokens.size() > 4 * maxNodes || commas > maxNodes)
            throw tooManyValues(line);
        if (match.capturedLength(1) == 0
            && (token.kind != TokenKind::LineEnd
                || (open.isEmpty() && !tokens.isEmpty() && tokens.last().kind != TokenKind::LineEnd)))
            tokens.append(token);
        for (; at < token.end; ++at) {
            if (text[at] == u'\n')
                std::tie(line, lineStart) = std::tuple(line + 1, at + 1);
        }
    }
    if (!open.isEmpty())
        throw Failure{tr("A “%1” is never closed.").arg(open.last().text), open.last().line};
    return tokens << PythonToken{.line = line, .start = text.size(), .end = text.size()};
}

} // namespace tw
