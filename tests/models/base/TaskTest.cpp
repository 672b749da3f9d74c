#include "models/base/Task.h"

#include "tests/support/Suite.h"

#include <QSemaphore>
#include <QThread>

namespace tw::test {

class TaskTest : public QObject {
    Q_OBJECT

private slots:
    void reportsArriveInOrderOnTheMainThreadAndThenTheResult()
    {
        QList<int> seen;
        const auto note = [&seen](int value) {
            seen.append(QThread::currentThread() == QCoreApplication::instance()->thread() ? value : -1);
        };
        const Task task(
            [note](TaskContext& context) {
                for (int i = 0; i < 100; ++i)
                    context.report([note, i] { note(i); });
                return 100;
            },
            note);
        QTRY_VERIFY(!task.isRunning());
        QList<int> expected(101);
        std::iota(expected.begin(), expected.end(), 0);
        QCOMPARE(seen, expected);
    }

    void cancellingStillGivesTheResult()
    {
        bool slept = true;
        Task task([](TaskContext& context) { return sleepUnlessCancelled(std::chrono::hours(1), context.cancelled()); },
                  [&slept](bool result) { slept = result; });
        task.cancel();
        QTRY_VERIFY(!slept);
    }

    void droppingNeitherWaitsNorReports()
    {
        QSemaphore mayEnd;
        bool wasHeard = false;
        {
            const Task task(
                [&mayEnd, &wasHeard](TaskContext& context) {
                    mayEnd.acquire();
                    for (int i = 0; i < 100; ++i)
                        context.report([&wasHeard] { wasHeard = true; });
                },
                [&wasHeard] { wasHeard = true; });
        }
        mayEnd.release();
        Task::waitForAll();
        QCoreApplication::processEvents();
        QVERIFY(!wasHeard);
    }
};

REGISTER_SUITE(TaskTest)

} // namespace tw::test

#include "TaskTest.moc"
