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

QList<LogEntry> LogCursor::admit(QList<LogEntry> entries, const QDateTime& now)
{
    entries.removeIf([this](const LogEntry& entry) {
        if (entry.nanoseconds < m_settled.first
            || (entry.nanoseconds == m_settled.first && m_settledIds.contains(entry.id)))
            return true;
        return !m_recent.emplace(entry.nanoseconds, entry.id).second;
    });
    if (m_recent.empty())
        return entries;
    // By the clock too, or the last burst before a silence would be read again at every poll.
    const qint64 present = std::max(m_recent.rbegin()->first, now.toSecsSinceEpoch() * nanosecondsPerSecond);
    while (!m_recent.empty() && (m_recent.size() > maxRecent || m_recent.begin()->first < present - lateness)) {
        const Position oldest = m_recent.extract(m_recent.begin()).value();
        if (oldest.first != m_settled.first)
            m_settledIds.clear();
        m_settledIds.insert(oldest.second);
        m_settled = std::max(m_settled, oldest);
    }
    return entries;
}

qint64 nanosecondsOf(const QString& timestamp)
{
    // The date and time, then the decimals, which Qt would cut to milliseconds, then the zone.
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
