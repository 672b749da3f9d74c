#include "models/job/Text.h"

#include "models/job/Secrets.h"

#include <QCoreApplication>
#include <QHash>
#include <QLocale>
#include <QRegularExpression>

namespace tw {
namespace {

QString joinLast(const QStringList& items, const QString& lastPair)
{
    if (items.size() < 2)
        return items.value(0);
    return lastPair.arg(items.first(items.size() - 1).join(", "), items.last());
}

} // namespace

QString tr(const char* text)
{
    return QCoreApplication::translate("tw", text);
}

QString formatNumber(double value)
{
    QString text = QLocale(QLocale::English).toString(value, 'f', 1);
    if (text.endsWith(".0"))
        text.chop(2);
    return text;
}

QString counted(qint64 count, const QString& one, const QString& many)
{
    return (count == 1 ? one : many).arg(formatNumber(double(count)));
}

QString joinAnd(const QStringList& items)
{
    return joinLast(items, tr("%1 and %2"));
}

QString joinOr(const QStringList& items)
{
    return joinLast(items, tr("%1 or %2"));
}

QString excerpt(const QString& text)
{
    constexpr qsizetype longest = 100;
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

bool matchesWhole(const char* pattern, const QString& text)
{
    thread_local QHash<const char*, QRegularExpression> compiled;
    auto found = compiled.find(pattern);
    if (found == compiled.end())
        found = compiled.insert(pattern, QRegularExpression(QRegularExpression::anchoredPattern(QString(pattern))));
    return found->match(text).hasMatch();
}

} // namespace tw
