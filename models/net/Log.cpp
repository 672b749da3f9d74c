#include "models/net/Log.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

namespace tw {
namespace {

constexpr qint64 nanosecondsPerSecond = 1'000'000'000;
constexpr qint64 lateness = 60 * nanosecondsPerSecond;
/// A job that logs in floods would otherwise have each poll read a flood again.
constexpr size_t maxRecent = 2000;

} // namespace

QList<LogEntry> LogCursor::admit(QList<LogEntry> entries)
{
    entries.removeIf([this](const LogEntry& entry) {
        const Position position{entry.nanoseconds, entry.id};
        return position <= m_settled || !m_recent.insert(position).second;
    });
    while (m_recent.size() > maxRecent
           || (!m_recent.empty() && m_recent.begin()->first < m_recent.rbegin()->first - lateness))
        m_settled = m_recent.extract(m_recent.begin()).value();
    return entries;
}

qint64 nanosecondsOf(const QString& timestamp)
{
    static const QRegularExpression form(R"(^(.{19})(?:\.(\d{1,9})\d*)?(.*)$)");
    const auto match = form.match(timestamp);
    const QDateTime whole = QDateTime::fromString(match.captured(1) + match.captured(3), Qt::ISODate);
    constexpr int lastYear = 2200; // Nanoseconds overflow soon after.
    if (!whole.isValid() || whole.date().year() < 1970 || whole.date().year() > lastYear)
        return 0;
    return whole.toSecsSinceEpoch() * nanosecondsPerSecond + match.captured(2).leftJustified(9, u'0').toLongLong();
}

QString timestampOf(qint64 nanoseconds)
{
    const QDateTime whole = QDateTime::fromSecsSinceEpoch(nanoseconds / nanosecondsPerSecond, QTimeZone::utc());
    return whole.toString(Qt::ISODate).left(19) + u'.'
           + QString::number(nanoseconds % nanosecondsPerSecond).rightJustified(9, u'0') + u'Z';
}

} // namespace tw
