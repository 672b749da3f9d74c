#pragma once

#include "models/net/HttpClient.h"
#include "models/net/RemoteJob.h"
#include "models/services/tencent/TencentKey.h"

#include <QJsonObject>

namespace tw {

struct Tc3Request {
    QByteArray service;
    QByteArray host;
    QByteArray contentType;
    qint64 time = 0;
    QByteArray body;
};

/// The Authorization header, by TC3-HMAC-SHA256.
QByteArray tc3Authorization(const Tc3Request& request, const TencentKey& key);

struct TencentCall {
    QUrl url;
    QByteArray service;
    QByteArray version;
    QByteArray action;
    QString region;
    QByteArray body;
    bool changesSomething = false; ///< It is then sent again only if nothing can have been done.
};

/// What all calls to Tencent share. The key is read anew for each, since tccli renews temporary ones.
struct TencentConnection {
    TencentConnection(const QProcessEnvironment& variables, const RetryPolicy& retryPolicy)
        : environment(variables), http(retryPolicy)
    {
    }

    const QProcessEnvironment environment;
    HttpClient http;
};

/// The `Response` object. Errors arrive with HTTP 200; a refusal's message starts with its code.
CloudResult<QJsonObject> callTencent(const TencentCall& call, TencentConnection& connection,
                                     const Cancellation& cancelled);

} // namespace tw
