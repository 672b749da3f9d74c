#include "models/net/Http.h"

#include "models/job/Text.h"
#include "models/net/HttpClient.h"

#include <QDeadlineTimer>
#include <QRandomGenerator>
#include <QThread>

namespace tw {
namespace {

using namespace std::chrono_literals;

constexpr auto maxPause = 30s;

QString refusalToSend(const QUrl& url)
{
    if (url.isEmpty())
        return tr("The region is not a plain name, so there is no host to ask.");
    const QString origin = url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveUserInfo).toString();
    return tr("Credentials are sent only over HTTPS, so not to “%1”.").arg(excerpt(origin));
}

} // namespace

bool isLoopback(const QUrl& url)
{
    return matchesWhole(R"(localhost|::1|127(\.\d{1,3}){3})", url.host());
}

bool isSecureChannel(const QUrl& url)
{
    return url.scheme() == "https" || (url.scheme() == "http" && isLoopback(url));
}

HttpReply sendOnce(const HttpRequest& request, const RetryPolicy& retryPolicy, const Cancellation& cancelled)
{
    if (cancelled || !isSecureChannel(request.url))
        return {.failure = cancelled ? tr("Cancelled.") : refusalToSend(request.url)};
    return transmit(request, retryPolicy, cancelled);
}

HttpReply sendRepeatable(const HttpRequest& request, const RetryPolicy& retryPolicy, const Cancellation& cancelled)
{
    for (int attempt = 1;; ++attempt) {
        HttpReply reply = sendOnce(request, retryPolicy, cancelled);
        if (!reply.isTransient || !backOff(attempt, reply.retryAfter(), retryPolicy, cancelled))
            return cancelled ? HttpReply{.failure = tr("Cancelled.")} : reply;
    }
}

bool backOff(int attempt, std::chrono::seconds retryAfter, const RetryPolicy& retryPolicy,
             const Cancellation& cancelled)
{
    const auto pause = retryPolicy.firstPause * (1 << (attempt - 1));
    const auto jittered = pause + pause * QRandomGenerator::global()->bounded(50) / 100;
    return attempt < retryPolicy.attempts && retryAfter <= maxPause
           && sleepUnlessCancelled(std::max<std::chrono::milliseconds>(jittered, retryAfter), cancelled);
}

bool sleepUnlessCancelled(std::chrono::milliseconds time, const Cancellation& cancelled)
{
    for (const QDeadlineTimer until(time); !cancelled && !until.hasExpired();)
        QThread::msleep(std::clamp<qint64>(until.remainingTime(), 1, cancellationPoll.count()));
    return !cancelled;
}

} // namespace tw
