#include "models/services/google/GoogleApi.h"

#include "models/job/Secrets.h"
#include "models/job/Text.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace tw {
namespace {

GoogleReply googleReplyOf(const HttpReply& reply, const QByteArray& token)
{
    const QJsonDocument document = QJsonDocument::fromJson(reply.body);
    GoogleReply answer{.status = reply.status, .json = document.object(), .problem = reply.failure, .reply = reply};
    if (reply.status == 0 || (reply.status / 100 == 2 && document.isObject()))
        return answer;
    const QJsonObject error = answer.json.value("error").toObject();
    QString text = error["message"].toString();
    for (const auto value : error["details"].toArray()) {
        const QJsonObject detail = value.toObject();
        if (answer.reason.isEmpty())
            answer.reason = detail["reason"].toString();
        for (const auto item : detail["fieldViolations"].toArray()) {
            const QJsonObject violation = item.toObject();
            if (!text.contains("Field: " + violation["field"].toString()))
                text += QString("\nField: %1; Message: %2")
                            .arg(violation["field"].toString(), violation["description"].toString());
        }
    }
    answer.message = maskSecrets(text.replace(token, secretMask)).left(4000);
    const QString message = answer.message.simplified().left(300);
    answer.problem =
        reply.status == 401 ? tr("Google did not accept the sign-in. Run “gcloud auth login”.")
        : message.isEmpty()
            ? tr("The answer (HTTP %1) did not come from the API; a proxy may be in the way.").arg(reply.status)
            : tr("Google said: %1").arg(message);
    return answer;
}

} // namespace

QUrl GoogleApi::urlOf(const QString& api, QString path, const QStringList& values, const QString& region) const
{
    if (!matchesWhole(R"(([a-z][a-z\d-]{0,40})?)", region))
        return {};
    QString base = m_settings.value("api_endpoint_overrides", api);
    if (base.isEmpty())
        base = "https://" + (region.isEmpty() ? api : region + u'-' + api) + ".googleapis.com/";
    if (!base.endsWith(u'/'))
        base += u'/';
    if (api == "storage") // A path with a slash first, as for uploads, starts at the host.
        base = base.remove("storage/v1/").chopped(1) + (path.startsWith(u'/') ? "" : "/storage/v1/");
    // From the end, so that a value's own percent signs are never read as places.
    for (qsizetype at = path.size(); at > 0 && (at = path.lastIndexOf(u'%', at - 1)) >= 0;)
        path.replace(at, 2, QUrl::toPercentEncoding(values.value(path[at + 1].digitValue() - 1)));
    return QUrl::fromEncoded((base + path).toUtf8());
}

GoogleReply GoogleApi::get(const QString& api, const QString& path, const QStringList& values)
{
    return call({"GET", urlOf(api, path, values)});
}

GoogleReply GoogleApi::ask(const QString& api, const QString& path, const QStringList& values, const QJsonObject& body)
{
    return call(jsonPost(urlOf(api, path, values), QJsonDocument(body).toJson(QJsonDocument::Compact)));
}

HttpRequest jsonPost(const QUrl& url, const QByteArray& json)
{
    return {"POST", url, {{"Content-Type", "application/json"}}, json};
}

Result<void> GoogleApi::signIn()
{
    return m_credentials.token(m_cancelled).map([](const QByteArray&) {});
}

GoogleReply GoogleApi::call(HttpRequest request, Sending sending)
{
    const auto send = sending == Sending::Once ? sendOnce : sendRepeatable;
    const auto ownHeaders = request.headers;
    QString quotaProject = m_credentials.signIn().quotaProject;
    QByteArray refused;
    while (true) {
        const Result<QByteArray> token = m_credentials.token(m_cancelled, refused);
        if (!token)
            return {.problem = token.error().message};
        request.headers = ownHeaders;
        request.headers.append({"Authorization", "Bearer " + *token});
        if (matchesWhole(R"([a-z\d.:-]+)", quotaProject))
            request.headers.append({"X-Goog-User-Project", quotaProject.toUtf8()});
        GoogleReply answer = googleReplyOf(send(request, m_retryPolicy, m_cancelled), *token);

        // One new token after a 401, and one try without the quota project, which needs a permission of its own.
        if (answer.status == 401 && answer.isRefusal() && refused.isEmpty())
            refused = *token;
        else if (answer.reason == "USER_PROJECT_DENIED" && !quotaProject.isEmpty())
            quotaProject.clear();
        else
            return answer;
    }
}

} // namespace tw
