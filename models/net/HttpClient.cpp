#include "models/net/HttpClient.h"

#include "models/job/Text.h"

#include <QDeadlineTimer>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkProxyFactory>
#include <QNetworkProxyQuery>
#include <QNetworkReply>
#include <QNetworkRequest>
#include <QTimer>

namespace tw {
namespace {

constexpr qint64 maxReplyBytes = qint64(32) * 1024 * 1024;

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
                .isTransient = error != QNetworkReply::SslHandshakeFailedError,
                .mayHaveArrived = bodyWasRead || !neverConnected(error)};
    }
    HttpReply whole{.status = status,
                    .body = reply.readAll(),
                    .isTransient = status == 408 || status == 429 || status >= 500,
                    .mayHaveArrived = true};
    for (const auto& [name, value] : reply.rawHeaderPairs())
        whole.headers.insert(name.toLower(), value);
    return whole;
}

} // namespace

HttpReply transmit(const HttpRequest& request, const RetryPolicy& retryPolicy, const Cancellation& cancelled)
{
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

    QDeadlineTimer deadline(retryPolicy.timeout);
    bool hasSent = false;
    QEventLoop loop;
    QTimer watch;
    QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(reply, &QNetworkReply::readyRead, &loop, [&] { deadline.setRemainingTime(retryPolicy.timeout); });
    QObject::connect(reply, &QNetworkReply::uploadProgress, &loop, [&](qint64 sent) {
        hasSent = hasSent || sent > 0;
        if (sent > 0 && !deadline.hasExpired())
            deadline.setRemainingTime(retryPolicy.timeout);
    });
    QObject::connect(&watch, &QTimer::timeout, reply, [&] {
        if (cancelled || deadline.hasExpired() || reply->bytesAvailable() > maxReplyBytes)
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

} // namespace tw
