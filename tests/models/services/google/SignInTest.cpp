#include "models/services/google/GoogleApi.h"
#include "models/services/google/GoogleChecks.h"
#include "tests/support/HealthyProject.h"
#include "tests/support/Process.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QElapsedTimer>
#include <QJsonDocument>
#include <QUrlQuery>

namespace tw::test {

class SignInTest : public QObject {
    Q_OBJECT

    std::unique_ptr<FakeCloud> m_cloud;
    QProcessEnvironment m_environment;

    QString configPath(const QString& name) const { return m_environment.value("CLOUDSDK_CONFIG") + '/' + name; }
    void writeDefaultCredentials(const QJsonObject& file) const
    {
        writeFile(configPath("application_default_credentials.json"), QJsonDocument(file).toJson());
    }
    void useUserCredentials() const
    {
        writeDefaultCredentials({{"type", "authorized_user"},
                                 {"client_id", "id"},
                                 {"client_secret", "s+&="},
                                 {"refresh_token", "refresh"},
                                 {"quota_project_id", "payer"}});
    }
    static Reply token(const QString& value, int seconds = 3600)
    {
        return {200,
                QString(R"({"access_token": "%1", "expires_in": %2})").arg(value, QString::number(seconds)).toUtf8()};
    }
    /// The bearer tokens that the API saw, in order.
    QString bearers() const
    {
        QStringList seen;
        for (const Call& call : std::as_const(m_cloud->calls)) {
            if (call.target != "/token")
                seen.append(call.header("authorization").mid(7));
        }
        return seen.join(' ');
    }
    static GoogleReply getProject(GoogleApi& api)
    {
        return whileServing([&] { return api.get("cloudresourcemanager", "v1/projects/%1", {"demo-project"}); });
    }
    GoogleReply getProject() const
    {
        GoogleApi api = connectApi();
        return getProject(api);
    }

    GoogleApi connectApi(const RetryPolicy& retryPolicy = quickRetries) const
    {
        return {std::make_shared<GoogleConnection>(GcloudSettings(m_environment), retryPolicy), neverCancelled};
    }

private slots:
    void init()
    {
        m_cloud = std::make_unique<FakeCloud>();
        setUpHealthyProject(*m_cloud);
        m_environment = m_cloud->confinedEnvironment();
        m_environment.remove("CLOUDSDK_AUTH_ACCESS_TOKEN");
    }

    void settingsAreReadAsGcloudReadsThem()
    {
        writeFile(configPath("active_config"), "work\n");
        writeFile(configPath("configurations/config_work"),
                  "[core]\nproject = from-file\n\n[compute]\nregion = us-east1\n");
        QCOMPARE(GcloudSettings(m_environment).project() + ' ' + GcloudSettings(m_environment).region(),
                 "from-file us-east1");
        m_environment.insert("CLOUDSDK_CORE_PROJECT", "");
        m_environment.insert("CLOUDSDK_AI_REGION", "europe-west4");
        QCOMPARE(GcloudSettings(m_environment).project() + ' ' + GcloudSettings(m_environment).region(),
                 " europe-west4");
    }

    void withNobodySignedInNothingIsSent()
    {
        VERIFY_CONTAINS(getProject().problem, "gcloud auth login");
        QVERIFY(m_cloud->calls.isEmpty());
    }

    void theEnvironmentsTokenComesFirst()
    {
        useUserCredentials();
        m_environment.insert("CLOUDSDK_AUTH_ACCESS_TOKEN", "mine");
        QVERIFY(getProject().ok());
        QCOMPARE(bearers(), "mine");
    }

    void aUsersTokenIsKeptAndRenewed()
    {
        useUserCredentials();
        m_cloud->scripted["/token"] = {token("short", 10), token("revoked"), token("fresh")};
        GoogleApi api = connectApi();
        QVERIFY(getProject(api).ok() && getProject(api).ok());
        m_cloud->scripted["/v1/projects/demo-project"].prepend(googleError(401, "expired"));
        QVERIFY(getProject(api).ok() && getProject(api).ok());
        QCOMPARE(bearers(), "short revoked revoked fresh fresh");
        QCOMPARE(m_cloud->calls.first().body,
                 "grant_type=refresh_token&client_id=id&client_secret=s%2B%26%3D&refresh_token=refresh");
        QCOMPARE(m_cloud->calls.last().header("x-goog-user-project"), "payer");
    }

    void aQuotaProjectThatIsDeniedIsDropped()
    {
        useUserCredentials();
        m_cloud->scripted["/token"] = {token("t")};
        m_cloud->scripted["/v1/projects/demo-project"].prepend(googleError(403, "denied", "USER_PROJECT_DENIED"));
        QVERIFY(getProject().ok());
        QCOMPARE(m_cloud->calls.last().header("x-goog-user-project"), "");
    }

    void aServiceAccountSignsItsOwnRequest()
    {
        SKIP_ON_WINDOWS("It needs /dev/stdin.");
        const QTemporaryDir folder;
        QCOMPARE(run({"openssl", {"genpkey", "-algorithm", "RSA", "-out", "key.pem"}, folder.path()}).status, 0);
        writeDefaultCredentials({{"type", "service_account"},
                                 {"client_email", "robot@demo.iam"},
                                 {"private_key", fileText(folder.filePath("key.pem"))},
                                 {"token_uri", m_environment.value("CLOUDSDK_AUTH_TOKEN_HOST")}});
        m_environment.remove("CLOUDSDK_AUTH_TOKEN_HOST");
        m_environment.remove("PATH");
        m_cloud->scripted["/token"] = {token("robots")};
        VERIFY_CONTAINS(SignIn::find(GcloudSettings(m_environment)).description, "robot@demo.iam");
        QVERIFY(getProject().ok());
        QCOMPARE(bearers(), "robots");

        const QByteArrayList parts =
            QUrlQuery(m_cloud->calls.first().body).queryItemValue("assertion").toUtf8().split('.');
        const QJsonDocument claims =
            QJsonDocument::fromJson(QByteArray::fromBase64(parts.value(1), QByteArray::Base64UrlEncoding));
        QCOMPARE(claims["iss"].toString() + ' ' + claims["aud"].toString(),
                 "robot@demo.iam https://oauth2.googleapis.com/token");
        writeFile(folder.filePath("signed"), parts.value(0) + '.' + parts.value(1));
        const Launch verify{"openssl",
                            {"dgst", "-sha256", "-prverify", "key.pem", "-signature", "/dev/stdin", "signed"},
                            folder.path(),
                            QByteArray::fromBase64(parts.value(2), QByteArray::Base64UrlEncoding)};
        QCOMPARE(run(verify).output, "Verified OK\n");
    }

    void gcloudsOwnLoginIsUsed()
    {
        const QString gcloud = GcloudSettings(m_environment).program();
        if (gcloud.isEmpty())
            QSKIP("gcloud is not on PATH");
        const QTemporaryDir folder;
        QCOMPARE(run({"openssl", {"genpkey", "-algorithm", "RSA", "-out", "key.pem"}, folder.path()}).status, 0);
        const QJsonObject key{{"type", "service_account"},
                              {"client_email", "robot@demo.iam.gserviceaccount.com"},
                              {"client_id", "1"},
                              {"private_key_id", "1"},
                              {"private_key", fileText(folder.filePath("key.pem"))},
                              {"token_uri", m_environment.value("CLOUDSDK_AUTH_TOKEN_HOST")}};
        m_cloud->scripted["/token"] = {token("from-gcloud")};
        const QString keyFile = writeFile(folder.filePath("key.json"), QJsonDocument(key).toJson());
        const Finished login =
            run({gcloud, {"auth", "activate-service-account", "--key-file", keyFile}, {}, {}, m_environment});
        QVERIFY2(login.status == 0, qPrintable(login.errors));

        QCOMPARE(SignIn::find(GcloudSettings(m_environment)).description,
                 "Signed in as robot@demo.iam.gserviceaccount.com, with gcloud.");
        m_cloud->calls.clear();
        COMPARE_TEXT(getProject().problem, QString());
        QCOMPARE(bearers(), "from-gcloud");
    }

    void refusedCredentialsAreNotEchoed()
    {
        useUserCredentials();
        m_cloud->scripted["/token"] = {{400, R"({"error": "invalid_grant", "error_description": "refresh is bad"})"}};
        VERIFY_CONTAINS(getProject().problem, "(invalid_grant)");
        VERIFY_LACKS(getProject().problem, "refresh");

        m_environment.insert("CLOUDSDK_AUTH_ACCESS_TOKEN", "plain-token");
        m_cloud->scripted["/v1/projects/demo-project"] = {googleError(403, "plain-token may not")};
        QCOMPARE(getProject().problem, "Message from Google: •••• may not");
    }

    void aTokenFollowsNoRedirect()
    {
        const FakeCloud elsewhere;
        m_environment.insert("CLOUDSDK_AUTH_ACCESS_TOKEN", "mine");
        m_cloud->scripted["/v1/projects/demo-project"] = {{307, {}, "Location: " + elsewhere.url().toUtf8() + "\r\n"}};
        QVERIFY(!getProject().ok());
        QVERIFY(elsewhere.calls.isEmpty());
    }

    void aTokenNeedsTlsOrLoopback()
    {
        // The address is this computer's, and so harmless, but by a scheme that is not allowed.
        m_environment.insert("CLOUDSDK_AUTH_ACCESS_TOKEN", "mine");
        m_environment.insert("CLOUDSDK_API_ENDPOINT_OVERRIDES_CLOUDRESOURCEMANAGER",
                             m_cloud->url().replace("http:", "ftp:"));
        VERIFY_CONTAINS(getProject().problem, "does not use HTTPS");
        QVERIFY(!isSecureChannel(QUrl("http://example.invalid/"))
                && !isSecureChannel(QUrl("http://127.0.0.1.example.invalid/")));
        QVERIFY(isSecureChannel(QUrl("https://example.invalid/")) && isSecureChannel(QUrl("http://[::1]:1/")));
    }

    void passingFaultsAreRetried_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<int>("leastMs");
        QTest::newRow("429 with Retry-After") << 429 << 900;
        QTest::newRow("503") << 503 << 0;
        QTest::newRow("a cut connection") << FakeCloud::cut << 0;
        QTest::newRow("a hang") << FakeCloud::hang << 0;
    }

    void passingFaultsAreRetried()
    {
        QFETCH(int, status);
        QFETCH(int, leastMs);
        m_environment.insert("CLOUDSDK_AUTH_ACCESS_TOKEN", "mine");
        m_cloud->scripted["/v1/projects/demo-project"].prepend(
            {status, "<html>", leastMs > 0 ? "Retry-After: 1\r\n" : ""});
        QElapsedTimer timer;
        timer.start();
        GoogleApi api = connectApi({std::chrono::seconds(status == FakeCloud::hang ? 3 : 20), quickRetries.firstPause});
        COMPARE_TEXT(getProject(api).problem, QString());
        QCOMPARE(m_cloud->calls.size(), 2);
        QVERIFY(timer.elapsed() >= leastMs);
    }
};

REGISTER_SUITE(SignInTest)

} // namespace tw::test

#include "SignInTest.moc"
