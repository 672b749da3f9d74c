#pragma once

#include "models/base/Cancellation.h"

#include <QIODevice>
#include <QMap>
#include <QUrl>

namespace tw {

struct HttpRequest {
    QByteArray method;
    QUrl url;
    QList<std::pair<QByteArray, QByteArray>> headers;
    QByteArray body;
    /// In place of `body`: so many bytes are streamed from the device's position.
    QIODevice* source = nullptr;
    qint64 sourceBytes = 0;
    /// If it is set, the body of a successful reply is streamed to it, and may be of any size.
    QIODevice* sink = nullptr;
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

bool isLoopback(const QUrl& url);
/// HTTPS, or HTTP to loopback.
bool isSecureChannel(const QUrl& url);

/// Waits after a failed attempt, counted from 1, with backoff. False if there should be no further one.
bool backOff(int attempt, std::chrono::seconds retryAfter, const RetryPolicy& retryPolicy,
             const Cancellation& cancelled);

} // namespace tw
