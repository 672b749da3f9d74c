#include "models/scripts/ShellInterpreter.h"

#include <QRegularExpression>

namespace tw {

bool ShellInterpreter::readNotebookLine()
{
    // A notebook's `%%writefile NAME` with the lines up to the next cell, `%env NAME=VALUE`, or any other cell magic.
    static const QRegularExpression magic(
        R"(%%writefile +(\S+) *\n((?:(?! *(?:%%|!|gcloud )).*(?:\n|$(*ACCEPT)))*+)|%env +(\w+)[= ] *(.*)|%%\w.*)");
    // In bash, `! ` before a test turns it round.
    static const QRegularExpression bang(R"((?:\w+ = )?! *+(?!\[|test |command |grep ))");

    if (const auto match = m_in.take(magic); match.hasMatch()) {
        if (match.capturedLength(1) > 0)
            store(match.captured(1), {match.captured(2), m_in.line() - int(match.captured(2).count(u'\n')), true});
        else if (match.capturedLength(3) > 0)
            assign(match.captured(3), match.captured(4).trimmed());
        return true;
    }
    m_session.context.inNotebook = m_session.depth == 1 && m_in.take(bang).hasMatch();
    return false;
}

/// PowerShell's `$X = …`, cmd's `set X=…`, and Python's `X = …` above a notebook's command.
bool ShellInterpreter::readForeignAssignment()
{
    static const QRegularExpression powerShell(R"(\$(?:env:)?(\w+)[ \t]*([-+*/]?)=[ \t]*+(?!gcloud))");
    static const QRegularExpression captured(R"(\$[\w:]+[ \t]*=[ \t]*)");
    static const QRegularExpression cmd(
        R"re((?i)((?:if|for) .*?)?\bset +(/[ap] +)?(?|"(\w+)=(.*)"|(\w+)[-+*/]?=(.*)))re");
    // A notebook's Python `name = value` or `os.environ["NAME"] = value`. Only a plain string or number is captured.
    static const QRegularExpression python(
        R"re((?m)(?|(\w+)|os\.environ\[["'](\w+)["']\]) += +(?:(f?)(?|"([^"\\\n]*)"|'([^'\\\n]*)'|([\d.]+)) *(?:#.*)?$|.*))re");

    if (const auto match = m_in.flavour() == Flavour::Cmd ? m_in.take(cmd) : QRegularExpressionMatch();
        match.hasMatch()) {
        const bool isPlain = match.capturedLength(1) + match.capturedLength(2) == 0;
        assign(match.captured(3), isPlain ? std::optional(m_in.expanded(match.captured(4)).trimmed()) : std::nullopt);
    } else if (const auto set = m_in.take(python); set.hasMatch()) {
        m_session.context.inNotebook = true;
        const QString value = set.capturedLength(2) > 0 ? m_in.expanded(set.captured(3)) : set.captured(3);
        assign(set.captured(1), set.capturedStart(3) < 0 ? std::nullopt : std::optional(value));
    } else if (m_in.flavour() != Flavour::PowerShell) {
        return false;
    } else if (const auto variable = m_in.take(powerShell); variable.hasMatch()) {
        const bool isLiteral = QStringView(u"\"'$").contains(m_in.peek()) || m_in.peek().isDigit();
        std::optional<QString> value = takeHereString();
        if (!value && isLiteral)
            value = m_in.takeWords(false).join(u' ');
        m_in.skipSpace();
        const bool isWhole = m_in.atEnd() || m_in.peek() == u'\n' || m_in.peek() == u';';
        assign(variable.captured(1), isWhole && variable.capturedLength(2) == 0 ? value : std::nullopt);
    } else {
        return m_in.take(captured).hasMatch();
    }
    return true;
}

/// Their blocks are not followed. What one sets becomes unknown.
bool ShellInterpreter::readForeignBlock()
{
    static const QRegularExpression opening(
        R"((?i)(?:if|else|elseif|for|foreach|while|switch|function|catch)\b[^\n{]*?(?:\{|\([ \t]*(?=\n)))");
    static const QRegularExpression closing(R"([})])");
    if (m_in.flavour() == Flavour::Bash)
        return false;
    if (m_in.take(opening).hasMatch()) {
        ++m_foreignDepth;
        return true;
    }
    if (!m_in.take(closing).hasMatch())
        return false;
    m_foreignDepth = std::max(0, m_foreignDepth - 1);
    return true;
}

std::optional<QString> ShellInterpreter::takeHereString()
{
    static const QRegularExpression start(R"(@(["']) *\n)");
    const auto match = m_in.take(start);
    if (!match.hasMatch())
        return std::nullopt;
    const int line = m_in.line();
    QString body;
    while (!m_in.atEnd() && (m_in.peek() != match.captured(1) || m_in.peek(1) != u'@'))
        body += m_in.takeLine() + u'\n';
    m_in.advance(2);
    return match.captured(1) == "'" ? body : m_in.expanded(body, line);
}

} // namespace tw
