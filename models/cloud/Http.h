#pragma once

#include <QUrl>

#include <atomic>
#include <chrono>

/// These calls block, so they belong on a worker thread.
namespace tw {

/// Set from any thread to end the work that was given it.
using Cancellation = std::atomic<bool>;

struct HttpRequest {
    QByteArray method;
    QUrl url;
    QList<std::pair<QByteArray, QByteArray>> headers;
    QByteArray body;
};

struct HttpReply {
    int status = 0; ///< Zero where no whole answer came; `failure` then says why.
    QByteArray body;
    QString failure;
    std::chrono::seconds retryAfter{};
    bool isPassing = false; ///< Whether the same request might succeed later.
};

struct Patience {
    std::chrono::milliseconds timeout{20'000};
    std::chrono::milliseconds firstPause{500};
    int attempts = 3;
};

/// HTTPS, or HTTP to loopback.
bool isPrivateChannel(const QUrl& url);

/// Sends a request that is safe to repeat, again after a passing fault, with backoff. Never use it to create anything:
/// Qt itself may send a POST twice. Every request carries credentials, so it goes only over verified TLS or to
/// loopback, and a redirect is never followed.
HttpReply sendRepeatable(const HttpRequest& request, const Patience& patience, const Cancellation& cancelled);

} // namespace tw
