#include "models/net/Log.h"
#include "tests/support/Suite.h"

#include <QRandomGenerator>

namespace tw::test {

class LogCursorTest : public QObject {
    Q_OBJECT

    static constexpr qint64 second = 1'000'000'000;

private slots:
    void aBurstIsSettledByTheClock()
    {
        LogCursor cursor;
        const QList<LogEntry> burst{{1000 * second, "a"}, {1001 * second, "b"}};
        QCOMPARE(cursor.admit(burst, QDateTime::fromSecsSinceEpoch(1002)).size(), 2);
        QCOMPARE(cursor.settled().first, 0);
        QCOMPARE(cursor.admit(burst, QDateTime::fromSecsSinceEpoch(1070)).size(), 0);
        QCOMPARE(cursor.settled(), LogCursor::Position(1001 * second, "b"));
    }

    void linesOfOneInstantWithRandomIdsAllArriveOnce()
    {
        QRandomGenerator random(1);
        QList<LogEntry> all;
        for (int i = 0; i < 6000; ++i)
            all.append({1000 * second, QString::number(random.generate64())});
        LogCursor cursor;
        qsizetype shown = 0;
        for (int page = 0; page < 12; ++page)
            shown += cursor.admit(all.mid(qsizetype(page % 6) * 1000, 1000)).size();
        QCOMPARE(shown, 6000);
    }
};

REGISTER_SUITE(LogCursorTest)

} // namespace tw::test

#include "LogCursorTest.moc"
