#include "models/formats/Escaping.h"

#include <QList>

namespace tw {
namespace {

QString escaped(const QString& text, bool inQuotes)
{
    QString result;
    for (const char32_t codePoint : text.toUcs4()) {
        if (inQuotes && (codePoint == U'"' || codePoint == U'\\'))
            result += u'\\';
        if (codePoint == U'\n')
            result += "\\n";
        else if (codePoint == U'\t')
            result += "\\t";
        else if (!needsEscape(codePoint))
            result += QChar::fromUcs4(codePoint);
        else if (codePoint > 0xFFFF)
            result += QString("\\U%1").arg(uint(codePoint), 8, 16, QChar(u'0'));
        else
            result += QString("\\u%1").arg(uint(codePoint), 4, 16, QChar(u'0'));
    }
    return result;
}

} // namespace

bool needsEscape(char32_t codePoint)
{
    return codePoint != U' ' && (QChar::isSpace(codePoint) || !QChar::isPrint(codePoint));
}

QString doubleQuoted(const QString& text)
{
    return u'"' + escaped(text, true) + u'"';
}

QString commentLine(const QString& text)
{
    return text.isEmpty() ? QString("#\n") : "# " + escaped(text, false) + u'\n';
}

} // namespace tw
