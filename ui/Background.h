#pragma once

#include <QMetaObject>
#include <QObject>
#include <QThreadPool>

namespace tw {

/// Runs blocking work on other threads, and hands each result back on this one. Destroying it waits for the work and
/// drops the results, so it belongs after whatever the work uses, and its owner should cancel that work first.
class Background : public QObject {
public:
    explicit Background(int threads = 4) { m_threads.setMaxThreadCount(threads); }
    ~Background() override { wait(); }

    void wait() { m_threads.waitForDone(); }

    template <typename Work, typename Done>
    void run(Work work, Done done)
    {
        m_threads.start([this, work, done] { post([done, result = work()] { done(result); }); });
    }

    /// From any thread: calls `function` on this object's.
    template <typename Function>
    void post(Function function)
    {
        QMetaObject::invokeMethod(this, function, Qt::QueuedConnection);
    }

private:
    QThreadPool m_threads;
};

} // namespace tw
