#include "models/cloud/GoogleApi.h"

#include "models/job/Secrets.h"
#include "models/job/Text.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace tw {
namespace {

Answer answerOf(const HttpReply& reply, const QByteArray& token)
{
    const QJsonDocument document = QJsonDocument::fromJson(reply.body);
    Answer answer{reply.status, document.object(), reply.failure};
    if (reply.status == 0 || (reply.status / 100 == 2 && document.isObject()))
        return answer;
    const QJsonObject error = answer.json.value("error").toObject();
    for (const auto detail : error["details"].toArray()) {
        if (answer.reason.isEmpty())
            answer.reason = detail.toObject().value("reason").toString();
    }
    const QString message = maskSecrets(error["message"].toString().replace(token, secretMask)).simplified().left(300);
    answer.problem =
        reply.status == 401 ? tr("Google did not accept the sign-in. Run “gcloud auth login”.")
        : message.isEmpty()
            ? tr("The answer (HTTP %1) did not come from the API; a proxy may be in the way.").arg(reply.status)
            : tr("Google said: %1").arg(message);
    return answer;
}

} // namespace

QUrl GoogleApi::urlOf(const QString& api, QString path, const QStringList& values) const
{
    QString base = m_settings.value("api_endpoint_overrides", api);
    if (base.isEmpty())
        base = "https://" + api + ".googleapis.com/";
    if (!base.endsWith(u'/'))
        base += u'/';
    if (api == "storage" && !base.endsWith("/storage/v1/"))
        base += "storage/v1/";
    // From the end, so that a value's own percent signs are never read as places.
    for (qsizetype at = path.size(); at > 0 && (at = path.lastIndexOf(u'%', at - 1)) >= 0;)
        path.replace(at, 2, QUrl::toPercentEncoding(values.value(path[at + 1].digitValue() - 1)));
    return QUrl::fromEncoded((base + path).toUtf8());
}

Answer GoogleApi::get(const QString& api, const QString& path, const QStringList& values)
{
    return call({"GET", urlOf(api, path, values)});
}

Answer GoogleApi::ask(const QString& api, const QString& path, const QStringList& values, const QJsonObject& body)
{
    return call({"POST",
                 urlOf(api, path, values),
                 {{"Content-Type", "application/json"}},
                 QJsonDocument(body).toJson(QJsonDocument::Compact)});
}

Result<void> GoogleApi::signIn()
{
    return m_credentials.token(m_cancelled).map([](const QByteArray&) {});
}

Answer GoogleApi::call(HttpRequest request)
{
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
        Answer answer = answerOf(sendRepeatable(request, m_patience, m_cancelled), *token);

        // One new token after a 401, and one try without the quota project, which needs a permission of its own.
        if (answer.status == 401 && refused.isEmpty())
            refused = *token;
        else if (answer.reason == "USER_PROJECT_DENIED" && !quotaProject.isEmpty())
            quotaProject.clear();
        else
            return answer;
    }
}

} // namespace tw
