#include "models/services/tencent/TencentApi.h"

#include "models/job/Secrets.h"
#include "models/job/Text.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QMessageAuthenticationCode>
#include <QTimeZone>

namespace tw {
namespace {

QString tccliFile(const QProcessEnvironment& environment, const char* kind)
{
    return environment.contains("HOME")
               ? environment.value("HOME") + "/.tccli/" + environment.value("TCCLI_PROFILE", "default") + kind
               : QString();
}

QJsonDocument jsonInFile(const QString& path)
{
    return QJsonDocument::fromJson(textOfFile(path).toUtf8());
}

QByteArray sha256Hex(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

QByteArray hmac(const QByteArray& key, const QByteArray& text)
{
    return QMessageAuthenticationCode::hash(text, key, QCryptographicHash::Sha256);
}

HttpRequest signedRequest(const TencentCall& call, const TencentKey& key)
{
    // Tencent's clients differ on whether a port is signed, so none is sent.
    const Tc3Request parts{call.service, call.url.host().toUtf8(), "application/json",
                           QDateTime::currentSecsSinceEpoch(), call.body};
    HttpRequest request{"POST",
                        call.url,
                        {{"Host", parts.host},
                         {"Content-Type", parts.contentType},
                         {"X-TC-Action", call.action},
                         {"X-TC-Version", call.version},
                         {"X-TC-Region", QUrl::toPercentEncoding(call.region)},
                         {"X-TC-Timestamp", QByteArray::number(parts.time)},
                         {"X-TC-Language", "en-US"},
                         {"Authorization", tc3Authorization(parts, key)}},
                        call.body};
    if (!key.token.isEmpty())
        request.headers.emplaceBack("X-TC-Token", key.token.toUtf8());
    return request;
}

} // namespace

TencentKey TencentKey::find(const QProcessEnvironment& environment)
{
    const QJsonDocument profile = jsonInFile(tccliFile(environment, ".credential"));
    QList<TencentKey> keys{{environment.value("TENCENTCLOUD_SECRET_ID"), environment.value("TENCENTCLOUD_SECRET_KEY"),
                            environment.value("TENCENTCLOUD_SESSION_TOKEN", environment.value("TENCENTCLOUD_TOKEN")),
                            "TENCENTCLOUD_SECRET_ID"}};
    if (environment.contains("HOME")) {
        const QString ini = textOfFile(environment.value("HOME") + "/.tencentcloud/credentials");
        keys.append({iniValue(ini, "default", "secret_id"), iniValue(ini, "default", "secret_key"),
                     iniValue(ini, "default", "token"), "~/.tencentcloud/credentials"});
    }
    keys.append({profile["secretId"].toString(), profile["secretKey"].toString(), profile["token"].toString(),
                 tr("tccli’s profile")});
    for (const TencentKey& key : std::as_const(keys)) {
        if (matchesWhole("[!-~]+", key.id.trimmed()) && !key.secret.isEmpty()
            && matchesWhole("[!-~]*", key.token.trimmed()))
            return {key.id.trimmed(), key.secret.trimmed(), key.token.trimmed(),
                    tr("Signed in with the key in %1.").arg(key.description)};
    }
    return {.description = tr("There is no Tencent Cloud key. Run “tccli configure”, or set TENCENTCLOUD_SECRET_ID and "
                              "TENCENTCLOUD_SECRET_KEY.")};
}

QString tencentRegion(const QProcessEnvironment& environment)
{
    return environment.value("TENCENTCLOUD_REGION",
                             jsonInFile(tccliFile(environment, ".configure"))["_sys_param"]["region"].toString());
}

QByteArray tc3Authorization(const Tc3Request& request, const TencentKey& key)
{
    const QByteArray date =
        QDateTime::fromSecsSinceEpoch(request.time, QTimeZone::utc()).date().toString(Qt::ISODate).toUtf8();
    const QByteArray scope = date + '/' + request.service + "/tc3_request";
    const QByteArray canonical = "POST\n/\n\ncontent-type:" + request.contentType + "\nhost:" + request.host
                                 + "\n\ncontent-type;host\n" + sha256Hex(request.body);
    const QByteArray text =
        "TC3-HMAC-SHA256\n" + QByteArray::number(request.time) + '\n' + scope + '\n' + sha256Hex(canonical);
    const QByteArray signingKey = hmac(hmac(hmac("TC3" + key.secret.toUtf8(), date), request.service), "tc3_request");
    return "TC3-HMAC-SHA256 Credential=" + key.id.toUtf8() + '/' + scope
           + ", SignedHeaders=content-type;host, Signature=" + hmac(signingKey, text).toHex();
}

CloudResult<QJsonObject> callTencent(const TencentCall& call, const TencentKey& key, const RetryPolicy& retryPolicy,
                                     const Cancellation& cancelled)
{
    using Kind = CloudFailure::Kind;
    if (key.id.isEmpty())
        return cloudFailure(Kind::Unreachable, key.description);
    for (int attempt = 1;; ++attempt) {
        const HttpReply reply = sendOnce(signedRequest(call, key), retryPolicy, cancelled);
        const QJsonValue response =
            reply.status == 200 ? QJsonDocument::fromJson(reply.body)["Response"] : QJsonValue();
        const QString code = response["Error"]["Code"].toString();
        if (response.isObject() && code.isEmpty())
            return response.toObject();
        // A fault inside the service leaves it open whether the call was carried out.
        const bool isUnclear = code.isEmpty() ? reply.mayHaveArrived
                                              : code.startsWith("InternalError")
                                                    && !matchesWhole(".*(NoPermission|Validate|NotAllow).*", code);
        const bool mayRepeat = code.startsWith("RequestLimitExceeded")
                               || (isUnclear ? !call.changesSomething : code.isEmpty() && reply.isTransient);
        if (mayRepeat && backOff(attempt, reply.retryAfter(), retryPolicy, cancelled))
            continue;
        QString message =
            !code.isEmpty() ? code + ": " + response["Error"]["Message"].toString()
            : reply.status == 0
                ? reply.failure
                : tr("The answer (HTTP %1) did not come from the API; a proxy may be in the way.").arg(reply.status);
        for (const QString& secret : {key.secret, key.token, key.id})
            message = secret.isEmpty() ? message : message.replace(secret, secretMask);
        const bool isSignIn = code.startsWith("AuthFailure") && !code.contains("Unauthorized");
        return cloudFailure(isUnclear && call.changesSomething        ? Kind::Unknown
                            : isUnclear || code.isEmpty() || isSignIn ? Kind::Unreachable
                                                                      : Kind::Refused,
                            maskSecrets(message).left(2000));
    }
}

} // namespace tw
