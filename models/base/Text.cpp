#include "models/base/Text.h"

#include "models/base/Secrets.h"

#include <QCoreApplication>
#include <QLocale>

namespace tw {
namespace {

QString joinLast(const QStringList& items, const QString& lastPair)
{
    if (items.size() < 2)
        return items.value(0);
    return lastPair.arg(items.first(items.size() - 1).join(", "), items.last());
}

} // namespace

QString tr(const char* text, const char* disambiguation, int count)
{
    return QCoreApplication::translate("tw", text, disambiguation, count);
}

QString translateResource(const QString& text)
{
    return text.isEmpty() ? text : QCoreApplication::translate("resources", qUtf8Printable(text));
}

QString formatNumber(double value)
{
    const bool isWhole = QString::number(value, 'f', 1).endsWith(".0");
    return QLocale().toString(value, 'f', isWhole ? 0 : 1);
}

QString joinAnd(const QStringList& items)
{
    return joinLast(items, tr("%1 and %2"));
}

QString joinOr(const QStringList& items)
{
    return joinLast(items, tr("%1 or %2"));
}

QString nameSome(QStringList names)
{
    constexpr qsizetype maxNamed = 3;
    const qsizetype more = names.size() - maxNamed;
    names = names.mid(0, maxNamed);
    std::transform(names.begin(), names.end(), names.begin(), excerpt);
    if (more > 0)
        names.append(tr("%1 more").arg(more));
    return joinAnd(names);
}

QString excerpt(const QString& text)
{
    constexpr qsizetype longest = 100;
    if (text.isEmpty())
        return text;
    const QString masked = maskSecrets(text.left(20 * longest));
    QString shown = masked.left(longest);
    for (QChar& c : shown) {
        if (!c.isPrint() && !c.isSurrogate())
            c = u' ';
    }
    if (masked.size() <= longest)
        return shown;
    if (shown.back().isHighSurrogate())
        shown.chop(1);
    return shown + u'…';
}

} // namespace tw
