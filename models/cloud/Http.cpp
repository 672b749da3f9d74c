#include "models/cloud/Http.h"

#include "models/job/Text.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkProxyFactory>
#include <QNetworkProxyQuery>
#include <QNetworkReply>
#include <QNetworkRequest>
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

/// Qt sends a request again by itself when the connection closes early, unless it can't rewind the body.
class OneWayBody : public QIODevice {
public:
    explicit OneWayBody(QByteArray bytes) : m_bytes(std::move(bytes)) { open(ReadOnly | Unbuffered); }

    bool isSequential() const override { return true; }
    bool reset() override { return false; }
    qint64 bytesAvailable() const override { return m_bytes.size() - m_sent; }

protected:
    qint64 readData(char* data, qint64 most) override
    {
        const qint64 size = std::min(most, m_bytes.size() - m_sent);
        std::copy_n(m_bytes.constData() + m_sent, size, data);
        m_sent += size;
        return size > 0 ? size : -1;
    }
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

private:
    QByteArray m_bytes;
    qint64 m_sent = 0;
};

bool neverConnected(QNetworkReply::NetworkError error)
{
    return QList{QNetworkReply::ConnectionRefusedError,  QNetworkReply::HostNotFoundError,
                 QNetworkReply::SslHandshakeFailedError, QNetworkReply::ProxyConnectionRefusedError,
                 QNetworkReply::ProxyNotFoundError,      QNetworkReply::ProxyAuthenticationRequiredError}
        .contains(error);
}

HttpReply replyOf(QNetworkReply& reply, bool timedOut, bool bodyWasRead)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const QNetworkReply::NetworkError error = reply.error();
    // Errors from here on are the server's own statuses; those below are the connection's.
    if (status == 0 || (error != QNetworkReply::NoError && error < QNetworkReply::ContentAccessDenied)) {
        const bool wasCut = error == QNetworkReply::ContentReSendError || error == QNetworkReply::RemoteHostClosedError;
        const QString cause = timedOut ? tr("it did not answer in time")
                              : wasCut ? tr("the connection was cut")
                                       : reply.errorString();
        return {.failure = tr("%1 can’t be reached: %2.").arg(reply.url().host(), cause),
                .isPassing = error != QNetworkReply::SslHandshakeFailedError,
                .mayHaveArrived = bodyWasRead || !neverConnected(error)};
    }
    HttpReply whole{.status = status,
                    .body = reply.readAll(),
                    .isPassing = status == 408 || status == 429 || status >= 500,
                    .mayHaveArrived = true};
    for (const auto& [name, value] : reply.rawHeaderPairs())
        whole.headers.insert(name.toLower(), value);
    return whole;
}

QString refusalToSend(const QUrl& url)
{
    if (url.isEmpty())
        return tr("The region is not a plain name, so there is no host to ask.");
    const QString origin = url.adjusted(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveUserInfo).toString();
    return tr("Credentials are sent only over HTTPS, so not to “%1”.").arg(excerpt(origin));
}

} // namespace

bool isPrivateChannel(const QUrl& url)
{
    return url.scheme() == "https" || (url.scheme() == "http" && isLoopback(url));
}

HttpReply sendOnce(const HttpRequest& request, const Patience& patience, const Cancellation& cancelled)
{
    if (cancelled || !isPrivateChannel(request.url))
        return {.failure = cancelled ? tr("Cancelled.") : refusalToSend(request.url)};
    OneWayBody body(request.body);
    QNetworkAccessManager manager;
    manager.setProxy(isLoopback(request.url)
                         ? QNetworkProxy(QNetworkProxy::NoProxy)
                         : QNetworkProxyFactory::systemProxyForQuery(QNetworkProxyQuery(request.url)).value(0));
    QNetworkRequest outgoing(request.url);
    outgoing.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    outgoing.setAttribute(QNetworkRequest::DoNotBufferUploadDataAttribute, true);
    outgoing.setAttribute(QNetworkRequest::Http2AllowedAttribute, false); // Only HTTP/1.1 is tested to send once.
    for (const auto& [name, value] : request.headers)
        outgoing.setRawHeader(name, value);
    if (request.method != "GET")
        outgoing.setHeader(QNetworkRequest::ContentLengthHeader, request.body.size());
    QNetworkReply* reply =
        manager.sendCustomRequest(outgoing, request.method, request.body.isEmpty() ? nullptr : &body);

    QDeadlineTimer deadline(patience.timeout);
    bool hasSent = false;
    QEventLoop loop;
    QTimer watch;
    QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(reply, &QNetworkReply::readyRead, &loop, [&] { deadline.setRemainingTime(patience.timeout); });
    QObject::connect(reply, &QNetworkReply::uploadProgress, &loop, [&](qint64 sent) {
        hasSent = hasSent || sent > 0;
        if (sent > 0 && !deadline.hasExpired())
            deadline.setRemainingTime(patience.timeout);
    });
    QObject::connect(&watch, &QTimer::timeout, reply, [&] {
        if (cancelled || deadline.hasExpired() || reply->bytesAvailable() > largestReplyBytes)
            reply->abort();
    });
    watch.start(cancellationPoll);
    if (!reply->isFinished())
        loop.exec();
    HttpReply result = replyOf(*reply, deadline.hasExpired(), hasSent);
    if (cancelled && result.status == 0)
        result.failure = tr("Cancelled.");
    return result;
}

HttpReply sendRepeatable(const HttpRequest& request, const Patience& patience, const Cancellation& cancelled)
{
    for (int attempt = 1;; ++attempt) {
        HttpReply reply = sendOnce(request, patience, cancelled);
        if (!reply.isPassing || !backOff(attempt, reply.retryAfter(), patience, cancelled))
            return cancelled ? HttpReply{.failure = tr("Cancelled.")} : reply;
    }
}

bool backOff(int attempt, std::chrono::seconds retryAfter, const Patience& patience, const Cancellation& cancelled)
{
    const auto pause = patience.firstPause * (1 << (attempt - 1));
    const auto jittered = pause + pause * QRandomGenerator::global()->bounded(50) / 100;
    return attempt < patience.attempts && retryAfter <= longestPause
           && rest(std::max<std::chrono::milliseconds>(jittered, retryAfter), cancelled);
}

bool rest(std::chrono::milliseconds time, const Cancellation& cancelled)
{
    for (const QDeadlineTimer until(time); !cancelled && !until.hasExpired();)
        QThread::msleep(std::clamp<qint64>(until.remainingTime(), 1, cancellationPoll.count()));
    return !cancelled;
}

} // namespace tw
