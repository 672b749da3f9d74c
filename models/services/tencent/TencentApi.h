#pragma once

#include "models/net/Http.h"
#include "models/net/RemoteJob.h"
#include "models/services/google/GcloudSettings.h"

#include <QJsonObject>

namespace tw {

/// A Tencent Cloud key, from where Tencent's own tools keep it. Finding it reads only local files.
struct TencentKey {
    QString id;
    QString secret;
    QString token;
    QString description; ///< Where it came from, or what to do if there is none.

    static TencentKey find(const QProcessEnvironment& environment);
};

/// tccli's default region; empty if it has none.
QString tencentRegion(const QProcessEnvironment& environment);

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
    bool changesSomething = false; ///< It is then sent again only after a refusal for too many calls.
};

/// The `Response` object. Errors arrive with HTTP 200; a refusal's message starts with its code.
CloudResult<QJsonObject> callTencent(const TencentCall& call, const TencentKey& key, const RetryPolicy& retryPolicy,
                                     const Cancellation& cancelled);

} // namespace tw
