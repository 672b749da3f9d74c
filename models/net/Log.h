#pragma once

#include <QDateTime>
#include <QList>
#include <QSet>

#include <set>

namespace tw {

enum class LogSeverity : quint8 { Info, Warning, Error };

struct LogEntry {
    qint64 nanoseconds = 0; ///< Since 1970.
    QString id;             ///< Orders the entries of one instant.
    LogSeverity severity = LogSeverity::Info;
    QString replica;
    QString text;
};

/// Remembers how far a log was read. Entries can arrive late, so the last minute is read again, and what was seen is
/// dropped.
class LogCursor {
public:
    using Position = std::pair<qint64, QString>;

    /// Entries up to this time and id are not read again. Zero at the start.
    const Position& settled() const { return m_settled; }
    /// The entries that are new.
    QList<LogEntry> admit(QList<LogEntry> entries, const QDateTime& now = QDateTime::currentDateTimeUtc());

    /// While a query has further pages: the service's own query and page token.
    QString query;
    QString page;

private:
    Position m_settled;
    QSet<QString> m_settledIds; ///< Those of the settled instant. Not every service gives them in order.
    std::set<Position> m_recent;
};

/// Reads an RFC 3339 time with any number of decimals.
qint64 nanosecondsOf(const QString& timestamp);
QString timestampOf(qint64 nanoseconds);

} // namespace tw
