#pragma once

#include "models/job/Cancellation.h"

#include <QList>
#include <QMap>
#include <QUrl>

#include <chrono>

namespace tw {

/// These calls block, so they belong on a worker thread. Every request carries credentials, so it goes only over
/// verified TLS or to loopback, and a redirect is never followed.

struct HttpRequest {
    QByteArray method;
    QUrl url;
    QList<std::pair<QByteArray, QByteArray>> headers;
    QByteArray body;
};

struct HttpReply {
    int status = 0; ///< Zero where no whole answer came; `failure` then says why.
    QByteArray body;
    QMap<QByteArray, QByteArray> headers; ///< By lower-case name.
    QString failure;
    bool isTransient = false;    ///< Whether the same request might succeed later.
    bool mayHaveArrived = false; ///< False only where no connection was ever made.

    std::chrono::seconds retryAfter() const { return std::chrono::seconds(headers.value("retry-after").toInt()); }
};

struct RetryPolicy {
    std::chrono::milliseconds timeout{20'000}; ///< With no byte moving either way.
    std::chrono::milliseconds firstPause{500};
    int attempts = 3;
    std::chrono::milliseconds poll{5'000}; ///< Between looks at a job or its log.
};

constexpr std::chrono::milliseconds cancellationPoll{20};

bool isLoopback(const QUrl& url);

/// HTTPS, or HTTP to loopback.
bool isSecureChannel(const QUrl& url);

/// A request with a body reaches the server at most once, so this is the way to create something.
HttpReply sendOnce(const HttpRequest& request, const RetryPolicy& retryPolicy, const Cancellation& cancelled);

/// Sends a request that is safe to repeat, again after a passing fault.
HttpReply sendRepeatable(const HttpRequest& request, const RetryPolicy& retryPolicy, const Cancellation& cancelled);

/// Waits after a failed attempt, counted from 1, with backoff. False if there should be no further one.
bool backOff(int attempt, std::chrono::seconds retryAfter, const RetryPolicy& retryPolicy,
             const Cancellation& cancelled);

/// False if it was cancelled.
bool sleepUnlessCancelled(std::chrono::milliseconds time, const Cancellation& cancelled);

} // namespace tw
