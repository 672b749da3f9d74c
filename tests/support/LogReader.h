#pragma once

#include "models/base/Task.h"
#include "models/run/Environment.h"
#include "models/run/LogFollower.h"

namespace tw::test {

/// Follows a job's log in the background, and collects it.
class LogReader {
public:
    LogReader(const Environment& environment, const Service& service, const RemoteJob& job)
        : jobEnded(std::make_shared<std::atomic<bool>>(job.isFinished()))
    {
        m_task = Task([this, environment, &service, job, ended = jobEnded](TaskContext& task) {
            followLog(*environment.connect(service, task.cancelled()), job, environment.retryPolicy, *ended,
                      task.cancelled(),
                      [&](const LogUpdate& update) { task.report([this, update] { take(update); }); });
        });
    }

    bool isFinished() const { return !m_task.isRunning(); }

    std::shared_ptr<std::atomic<bool>> jobEnded;
    QStringList lines;
    QString problem;

private:
    void take(const LogUpdate& update)
    {
        for (const LogLine& line : update.lines)
            lines.append(line.text);
        problem = update.problem;
    }

    Task m_task;
};

} // namespace tw::test
