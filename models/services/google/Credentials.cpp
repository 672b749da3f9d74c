#include "models/services/google/Credentials.h"

#include "models/formats/SourceText.h"
#include "models/job/Text.h"
#include "models/services/google/Jwt.h"

#include <QDateTime>
#include <QFileInfo>
#include <QJsonDocument>
#include <QProcess>

namespace tw {
namespace {

const QString googleTokenUrl = QStringLiteral("https://oauth2.googleapis.com/token");
constexpr qint64 renewEarlySeconds = 225;
constexpr qint64 usualLifeSeconds = 3600;

QJsonObject objectIn(const QByteArray& json)
{
    return QJsonDocument::fromJson(json).object();
}

QByteArray formOf(const QList<std::pair<QString, QString>>& fields)
{
    QByteArrayList pairs;
    for (const auto& [name, value] : fields)
        pairs.append(name.toUtf8() + '=' + QUrl::toPercentEncoding(value));
    return pairs.join('&');
}

SignIn signInByFile(const QString& path, const GcloudSettings& settings)
{
    const QJsonObject file = objectIn(textOfFile(path).toUtf8());
    const QString account = file["client_email"].toString(file["account"].toString());
    return {SignIn::Source::CredentialsFile, path,
            account.isEmpty() ? tr("Signed in with Application Default Credentials.")
                              : tr("Signed in as %1, with Application Default Credentials.").arg(excerpt(account)),
            settings.environment().value("GOOGLE_CLOUD_QUOTA_PROJECT", file["quota_project_id"].toString())};
}

} // namespace

SignIn SignIn::find(const GcloudSettings& settings)
{
    const QString quotaProject = settings.value("billing", "quota_project");
    if (!settings.environment().value("CLOUDSDK_AUTH_ACCESS_TOKEN").isEmpty())
        return {Source::Token, {}, tr("Signed in with the token in CLOUDSDK_AUTH_ACCESS_TOKEN."), quotaProject};
    if (const QString path = settings.value("auth", "access_token_file"); !path.isEmpty())
        return {Source::TokenFile, path, tr("Signed in with the token in gcloud’s access_token_file."), quotaProject};
    if (const QString path = settings.value("auth", "credential_file_override"); !path.isEmpty())
        return signInByFile(path, settings);
    if (const QString account = settings.value("core", "account"); !account.isEmpty() && !settings.program().isEmpty())
        return {Source::GcloudLogin, {}, tr("Signed in as %1, with gcloud.").arg(excerpt(account)), quotaProject};
    if (const QString path = settings.environment().value("GOOGLE_APPLICATION_CREDENTIALS"); !path.isEmpty())
        return signInByFile(path, settings);
    if (const QString path = settings.folder() + "/application_default_credentials.json";
        !settings.folder().isEmpty() && QFileInfo::exists(path))
        return signInByFile(path, settings);
    return {.description = settings.program().isEmpty()
                               ? tr("Nobody is signed in. Install gcloud and run “gcloud auth login”, or set "
                                    "GOOGLE_APPLICATION_CREDENTIALS to a service account’s key file.")
                               : tr("Nobody is signed in. Run “gcloud auth login”.")};
}

Result<QByteArray> Credentials::token(const Cancellation& cancelled, const QByteArray& refused)
{
    const QMutexLocker lock(&m_mutex);
    if (m_token.isEmpty() || m_token == refused || m_renewal.hasExpired()) {
        const Result<Token> fresh = fetch(cancelled, !refused.isEmpty());
        if (!fresh)
            return tl::make_unexpected(fresh.error());
        if (!matchesWhole("[!-~]+", QString::fromUtf8(fresh->value)))
            return failure(tr("The sign-in gave no usable token. Run “gcloud auth login”."));
        m_token = fresh->value;
        m_renewal = QDeadlineTimer(std::chrono::seconds(std::max<qint64>(0, fresh->seconds - renewEarlySeconds)));
    }
    return m_token;
}

Result<Credentials::Token> Credentials::fetch(const Cancellation& cancelled, bool wasRefused) const
{
    switch (m_signIn.source) {
    case SignIn::Source::Token:
        return Token{m_settings.environment().value("CLOUDSDK_AUTH_ACCESS_TOKEN").trimmed().toUtf8()};
    case SignIn::Source::TokenFile:
        return Token{textOfFile(m_signIn.path).toUtf8().trimmed()};
    case SignIn::Source::GcloudLogin:
        return fromGcloud({"config", "config-helper", "--format=value(credential.access_token)",
                           wasRefused ? "--force-auth-refresh" : "--min-expiry=10m"},
                          cancelled);
    case SignIn::Source::CredentialsFile:
        return fromFile(cancelled);
    case SignIn::Source::None:
        break;
    }
    return failure(m_signIn.description);
}

Result<Credentials::Token> Credentials::fromGcloud(const QStringList& arguments, const Cancellation& cancelled) const
{
    if (m_settings.program().isEmpty())
        return failure(tr("This kind of credentials file needs gcloud, which is not installed."));
    QProcessEnvironment environment = m_settings.environment();
    environment.insert("CLOUDSDK_CORE_DISABLE_PROMPTS", "1");
    environment.insert("CLOUDSDK_CORE_CHECK_GCE_METADATA", "false");
    environment.insert("CLOUDSDK_CORE_DISABLE_FILE_LOGGING", "true"); // Its log would hold the token.
    QProcess gcloud;
    gcloud.setProcessEnvironment(environment);
    gcloud.start(m_settings.program(), arguments);
    gcloud.closeWriteChannel();
    for (const QDeadlineTimer deadline(std::chrono::minutes(1));
         gcloud.state() != QProcess::NotRunning && !gcloud.waitForFinished(50);) {
        if (cancelled || deadline.hasExpired())
            gcloud.kill();
    }
    if (gcloud.exitStatus() != QProcess::NormalExit || gcloud.exitCode() != 0) {
        const QString said = QString::fromUtf8(gcloud.readAllStandardError())
                                 .section("ERROR: ", -1)
                                 .section(") ", 1)
                                 .section(u'\n', 0, 0);
        return failure(tr("gcloud could not sign in. Run “gcloud auth login”. %1").arg(excerpt(said)).trimmed());
    }
    constexpr qint64 promisedSeconds = 600;
    return Token{gcloud.readAllStandardOutput().trimmed(), promisedSeconds};
}

Result<Credentials::Token> Credentials::fromFile(const Cancellation& cancelled) const
{
    const QJsonObject file = objectIn(textOfFile(m_signIn.path).toUtf8());
    const auto text = [&file](const char* key) { return file[key].toString(); };
    const QString host = m_settings.value("auth", "token_host");
    HttpRequest request{
        "POST", host.isEmpty() ? googleTokenUrl : host, {{"Content-Type", "application/x-www-form-urlencoded"}}};

    if (text("type") == "authorized_user") {
        request.body = formOf({{"grant_type", "refresh_token"},
                               {"client_id", text("client_id")},
                               {"client_secret", text("client_secret")},
                               {"refresh_token", text("refresh_token")}});
    } else if (text("type") == "service_account") {
        const qint64 now = QDateTime::currentSecsSinceEpoch();
        const QJsonObject claims{{"iss", text("client_email")},
                                 {"iat", now},
                                 {"exp", now + usualLifeSeconds},
                                 {"aud", googleTokenUrl},
                                 {"scope", "https://www.googleapis.com/auth/cloud-platform"}};
        const Result<QByteArray> jwt = signJwt(claims, text("private_key_id"), text("private_key").toUtf8());
        if (!jwt)
            return tl::make_unexpected(jwt.error());
        if (host.isEmpty() && !text("token_uri").isEmpty())
            request.url = text("token_uri");
        request.body = formOf({{"grant_type", "urn:ietf:params:oauth:grant-type:jwt-bearer"}, {"assertion", *jwt}});
    } else if (text("type").isEmpty()) {
        return failure(tr("%1 is missing, or is not a credentials file.").arg(m_signIn.path));
    } else {
        return fromGcloud({"auth", "application-default", "print-access-token"}, cancelled);
    }

    const HttpReply reply = sendRepeatable(request, m_retryPolicy, cancelled);
    const QJsonObject answer = objectIn(reply.body);
    if (reply.status == 0)
        return failure(reply.failure);
    if (reply.status != 200)
        return failure(tr("Google refused the credentials (%1). Run “gcloud auth application-default login”, or check "
                          "the key and this computer’s clock.")
                           .arg(excerpt(answer["error"].toString(QString::number(reply.status)))));
    return Token{answer["access_token"].toString().toUtf8(), answer["expires_in"].toInteger(usualLifeSeconds)};
}

} // namespace tw
