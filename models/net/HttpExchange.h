#pragma once

#include "models/net/Http.h"

#include <QNetworkAccessManager>

#include <future>

namespace tw {

/// The caller keeps these alive until the promise is kept.
struct ExchangeOptions {
    const HttpRequest& request;
    std::chrono::milliseconds timeout;
    const Cancellation& cancelled;
};

/// Sends one request with no retry, on the manager's thread. It returns at once.
void startExchange(QNetworkAccessManager& manager, const QNetworkRequest& outgoing, const ExchangeOptions& terms,
                   std::promise<HttpReply> promise);

} // namespace tw
