#pragma once

#include "models/base/Cancellation.h"

#include <QObject>
#include <QSemaphore>

#include <functional>
#include <memory>

namespace tw {

/// What work in the background is given. Any thread may use it.
class TaskContext : public std::enable_shared_from_this<TaskContext> {
public:
    const Cancellation& cancelled() const { return m_cancelled; }
    /// Calls `function` on the main thread, unless the task has been dropped by then.
    /// It waits while many reports are still to be handled, so fast work can't flood the window.
    void report(std::function<void()> function);

private:
    friend class Task;
    static constexpr int maxQueuedReports = 16;

    Cancellation m_cancelled = false;
    std::atomic<bool> m_isDropped = false;
    bool m_isFinished = false; ///< Used on the main thread only.
    QSemaphore m_queueRoom{maxQueuedReports};
};

/// Blocking work on another thread, owned by an object on the main thread.
///
/// Destroying or replacing a task drops it: the work is cancelled, nothing more is reported, and nothing waits for it.
/// So `work` may use only what it has copied, and the service registry. `done` and the reports may use the owner,
/// and `work` may capture it only to pass it on to `report`.
class Task {
public:
    Task() = default;

    /// Runs `work(context)`, and then `done(result)` on the main thread.
    template <typename Work, typename Done>
    requires(!std::is_void_v<std::invoke_result_t<Work, TaskContext&>>) Task(Work work, Done done)
    {
        start([work, done](TaskContext& context) -> std::function<void()> {
            return [done, result = work(context)] { done(result); };
        });
    }

    /// For work that has no result.
    explicit Task(
        const std::function<void(TaskContext&)>& work, const std::function<void()>& done = [] {});

    ~Task() { drop(); }
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    Task(Task&& other) noexcept = default;
    Task& operator=(Task&& other) noexcept;

    /// True until `done` is called.
    bool isRunning() const { return m_context && !m_context->m_isFinished; }
    bool isCancelled() const { return m_context && m_context->m_cancelled; }
    /// Asks the work to stop. `done` is still called, with whatever the work returns.
    void cancel();

    /// Waits for the work of dropped tasks to end. Call it before the service registry is destroyed.
    static void waitForAll();

private:
    void start(std::function<std::function<void()>(TaskContext&)> work);
    void drop();

    std::shared_ptr<TaskContext> m_context;
};

/// Calls `function` later, on the receiver's thread.
void postTo(QObject* receiver, std::function<void()> function);

/// Within a task or a command: runs `work` on so many threads at once, and waits for them all.
void runOnThreads(int threads, const std::function<void()>& work);

} // namespace tw
