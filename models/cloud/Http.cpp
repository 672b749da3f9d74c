#include "models/cloud/Http.h"

#include "models/job/Text.h"

#include <QEventLoop>
#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QRandomGenerator>
#include <QThread>
#include <QTimer>

namespace tw {
namespace {

using namespace std::chrono_literals;

constexpr auto cancellationPoll = 20ms;
constexpr auto longestPause = 30s;
constexpr qint64 largestReplyBytes = qint64(32) * 1024 * 1024;

bool isLoopback(const QUrl& url)
{
    return url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
}

HttpReply replyOf(QNetworkReply& reply, bool timedOut)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    // Errors from here on are the server's own statuses; those below are the connection's.
    const bool isWhole =
        status > 0 && (reply.error() == QNetworkReply::NoError || reply.error() >= QNetworkReply::ContentAccessDenied);
    if (!isWhole) {
        const QString cause = timedOut ? tr("it did not answer in time") : reply.errorString();
        return {.failure = tr("%1 can’t be reached: %2.").arg(reply.url().host(), cause),
                .isPassing = reply.error() != QNetworkReply::SslHandshakeFailedError};
    }
    return {.status = status,
            .body = reply.readAll(),
            .retryAfter = std::chrono::seconds(reply.rawHeader("Retry-After").toInt()),
            .isPassing = status == 408 || status == 429 || status >= 500};
}

HttpReply sendOnce(const HttpRequest& request, std::chrono::milliseconds timeout, const Cancellation& cancelled)
{
    QNetworkAccessManager manager;
    manager.setProxy(isLoopback(request.url)
                         ? QNetworkProxy(QNetworkProxy::NoProxy)
                         : QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(request.url)).value(0));
    QNetworkRequest outgoing(request.url);
    outgoing.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    for (const auto& [name, value] : request.headers)
        outgoing.setRawHeader(name, value);
    QNetworkReply* reply = manager.sendCustomRequest(outgoing, request.method, request.body);

    const QDeadlineTimer deadline(timeout);
    QEventLoop loop;
    QTimer watch;
    QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(&watch, &QTimer::timeout, reply, [&] {
        if (cancelled || deadline.hasExpired() || reply->bytesAvailable() > largestReplyBytes)
            reply->abort();
    });
    watch.start(cancellationPoll);
    if (!reply->isFinished())
        loop.exec();
    return replyOf(*reply, deadline.hasExpired());
}

} // namespace

bool isPrivateChannel(const QUrl& url)
{
    return url.scheme() == "https" || (url.scheme() == "http" && isLoopback(url));
}

HttpReply sendRepeatable(const HttpRequest& request, const Patience& patience, const Cancellation& cancelled)
{
    if (!isPrivateChannel(request.url))
        return {
            .failure =
                tr("Credentials are sent only over HTTPS, so not to “%1”.")
                    .arg(excerpt(
                        request.url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveUserInfo).toString()))};

    auto pause = patience.firstPause;
    for (int attempt = 1; !cancelled; ++attempt, pause *= 2) {
        HttpReply reply = sendOnce(request, patience.timeout, cancelled);
        if (!cancelled && (!reply.isPassing || attempt >= patience.attempts || reply.retryAfter > longestPause))
            return reply;
        const auto jittered = pause + pause * QRandomGenerator::global()->bounded(50) / 100;
        for (const QDeadlineTimer until(std::max<std::chrono::milliseconds>(jittered, reply.retryAfter));
             !cancelled && !until.hasExpired();)
            QThread::msleep(cancellationPoll.count());
    }
    return {.failure = tr("Cancelled.")};
}

} // namespace tw
