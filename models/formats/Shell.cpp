#include "models/formats/Shell.h"

#include "models/base/Text.h"
#include "models/formats/Escaping.h"

#include <algorithm>

namespace tw {
namespace {

QString dollarQuoted(const QList<uint>& codePoints)
{
    QString result = "$'";
    for (const char32_t codePoint : codePoints) {
        const QString character = QStringView(QChar::fromUcs4(codePoint)).toString();
        if (codePoint == U'\n') {
            result += "\\n";
        } else if (needsEscape(codePoint) || QStringLiteral("'\\!").contains(character)) {
            // Bytes, because \u depends on the locale; ' and ! would confuse history expansion.
            for (const char byte : character.toUtf8())
                result += QString("\\x%1").arg(uint(uchar(byte)), 2, 16, QChar(u'0'));
        } else {
            result += character;
        }
    }
    return result + u'\'';
}

QString delimiterFor(const QString& body)
{
    QString delimiter = "CONFIG";
    for (int suffix = 2; body.contains(delimiter); ++suffix)
        delimiter = QString("CONFIG_%1").arg(suffix);
    return delimiter;
}

} // namespace

QString shellQuote(const QString& text)
{
    if (matchesWhole(R"([\w@%+:,./-][\w@%+=:,./-]*)", text))
        return text;
    const QList<uint> codePoints = text.toUcs4();
    if (std::any_of(codePoints.begin(), codePoints.end(), needsEscape))
        return dollarQuoted(codePoints);
    return u'\'' + QString(text).replace(u'\'', R"('\'')") + u'\'';
}

QString shellFlag(const QString& name, const QString& value)
{
    return "--" + name + u'=' + shellQuote(value);
}

QString writeShell(const ShellScript& script)
{
    QList<ShellCommand> commands = script.commands;
    if (script.usesScratch) {
        commands.prepend({{R"(trap 'rm -rf "$work"' EXIT)"}});
        commands.prepend({{"work=$(mktemp -d)"}});
    }
    const QString indent = script.usesScratch ? "  " : "";
    QString text;
    for (qsizetype i = 0; i < commands.size(); ++i) {
        const ShellCommand& command = commands[i];
        const QString delimiter = delimiterFor(command.input);
        text += indent + command.lines.join(" \\\n  " + indent);
        if (!command.input.isEmpty())
            text += " <<'" + delimiter + u'\'';
        text += i + 1 < commands.size() ? " &&\n" : "\n";
        if (!command.input.isEmpty())
            text += command.input + delimiter + u'\n';
    }
    return script.usesScratch ? "(\n" + text + ")\n" : text;
}

} // namespace tw
