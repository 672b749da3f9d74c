#include "models/base/Cancellation.h"

#include <QDeadlineTimer>
#include <QThread>

#include <algorithm>

namespace tw {

bool sleepUnlessCancelled(std::chrono::milliseconds time, const Cancellation& cancelled)
{
    for (const QDeadlineTimer until(time); !cancelled && !until.hasExpired();)
        QThread::msleep(std::clamp<qint64>(until.remainingTime(), 1, cancellationPoll.count()));
    return !cancelled;
}

} // namespace tw
