#include "models/base/Task.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <mutex>
#include <thread>
#include <vector>

namespace tw {
namespace {

class TaskThreads : public QThreadPool {
public:
    // Most tasks wait for the network, so the number of cores is no guide.
    TaskThreads() { setMaxThreadCount(64); }
};

QThreadPool& taskThreads()
{
    static TaskThreads threads;
    return threads;
}

/// Qt's queues are safe, but ThreadSanitizer can't see into Qt. Taking this on both sides shows it each handover.
std::mutex handover;

void passHandover()
{
    const std::lock_guard lock(handover);
}

} // namespace

void postTo(QObject* receiver, std::function<void()> function)
{
    const std::lock_guard lock(handover);
    QMetaObject::invokeMethod(
        receiver,
        [function = std::move(function)] {
            passHandover();
            function();
        },
        Qt::QueuedConnection);
}

void TaskContext::report(std::function<void()> function)
{
    while (!m_queueRoom.tryAcquire(1, int(cancellationPoll.count()))) {
        if (m_isDropped)
            return;
    }
    auto deliver = [self = shared_from_this(), function = std::move(function)] {
        self->m_queueRoom.release();
        if (!self->m_isDropped)
            function();
    };
    postTo(QCoreApplication::instance(), std::move(deliver));
}

Task::Task(const std::function<void(TaskContext&)>& work, const std::function<void()>& done)
{
    start([work, done](TaskContext& context) {
        work(context);
        return done;
    });
}

Task& Task::operator=(Task&& other) noexcept
{
    drop();
    m_context = std::move(other.m_context);
    return *this;
}

void Task::start(std::function<std::function<void()>(TaskContext&)> work)
{
    m_context = std::make_shared<TaskContext>();
    const std::lock_guard lock(handover);
    taskThreads().start([context = m_context, work = std::move(work)] {
        passHandover();
        context->report([context, done = work(*context)] {
            context->m_isFinished = true;
            done();
        });
    });
}

void Task::cancel()
{
    if (m_context)
        m_context->m_cancelled = true;
}

void Task::drop()
{
    cancel();
    if (m_context)
        m_context->m_isDropped = true;
}

void Task::waitForAll()
{
    taskThreads().waitForDone();
    passHandover();
}

void runOnThreads(int threads, const std::function<void()>& work)
{
    std::vector<std::thread> running;
    running.reserve(size_t(threads));
    for (int i = 0; i < threads; ++i)
        running.emplace_back(work);
    for (std::thread& thread : running)
        thread.join();
}

} // namespace tw
