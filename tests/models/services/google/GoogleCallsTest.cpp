#include "models/services/google/CloudStorage.h"
#include "models/services/google/GoogleChecks.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QBuffer>

namespace tw::test {

class GoogleCallsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<FakeCloud> m_cloud;
    QProcessEnvironment m_variables;

    GoogleApi connectApi() const
    {
        return {std::make_shared<GoogleConnection>(GcloudSettings(m_variables), quickRetries), neverCancelled};
    }

    void signInAsPerson(const QString& quotaProject)
    {
        m_variables.remove("CLOUDSDK_AUTH_ACCESS_TOKEN");
        writeFile(m_cloud->home() + "/gcloud/application_default_credentials.json",
                  QString(R"({"type": "authorized_user", "quota_project_id": "%1"})").arg(quotaProject));
        m_cloud->scripted["/token"] = {{200, R"({"access_token": "person"})"}};
    }

    /// Of each call but the token's, with - for none.
    QString quotaProjects() const
    {
        QStringList all;
        for (const Call& call : m_cloud->calls.mid(1))
            all.append(call.header("x-goog-user-project").isEmpty() ? "-" : call.header("x-goog-user-project"));
        return all.join(' ');
    }

    CloudResult<QList<LogEntry>> readLogOf(const RemoteJob& job) const
    {
        LogCursor cursor;
        return whileServing(
            [&] { return Environment{m_variables}.connect(vertexService(), neverCancelled)->readLog(job, cursor); });
    }

private slots:
    void init()
    {
        m_cloud = std::make_unique<FakeCloud>();
        m_variables = m_cloud->confinedEnvironment();
    }

    void aRefusedQuotaProjectIsReplaced_data()
    {
        QTest::addColumn<QString>("own");
        QTest::addColumn<QByteArray>("refusal");
        QTest::addColumn<QString>("tried");
        QTest::newRow("storage's words") << "payer"
                                         << googleError(403, "x does not have serviceusage.services.use access").json
                                         << "payer -";
        QTest::newRow("API off there") << "payer" << googleError(403, "Off.", "SERVICE_DISABLED").json
                                       << "payer demo-project";
        QTest::newRow("one is needed") << ""
                                       << googleError(403, "It requires a quota project.", "SERVICE_DISABLED").json
                                       << "- demo-project";
        QTest::newRow("API off here") << "demo-project" << googleError(403, "Off.", "SERVICE_DISABLED").json
                                      << "demo-project";
    }

    void aRefusedQuotaProjectIsReplaced()
    {
        QFETCH(QString, own);
        QFETCH(QByteArray, refusal);
        signInAsPerson(own);
        m_cloud->scripted["/v1/projects/demo-project:testIamPermissions"] = {{403, refusal}};
        whileServing([&] {
            return connectApi().post("cloudresourcemanager", "v1/projects/%1:testIamPermissions", {"demo-project"}, {});
        });
        QTEST(quotaProjects(), "tried");
    }

    void aPersonsLogReadsAreChargedToTheJobsProjectAndEndWithTheJob()
    {
        signInAsPerson({});
        m_cloud->scripted["/v2/entries:list"] = {
            {200, R"({"entries": [{"timestamp": "2026-01-01T00:00:00Z", "jsonPayload": {"loss": 1}}]})"}};
        const RemoteJob job{.address = {.project = "demo-project", .id = "1"},
                            .state = JobState::Failed,
                            .ended = QDateTime::fromString("2026-01-01T00:00:00Z", Qt::ISODate)};
        QCOMPARE(readLogOf(job)->at(0).text, R"({"loss":1})");
        QCOMPARE(quotaProjects(), "demo-project");
        VERIFY_CONTAINS(m_cloud->calls.last().body, R"(timestamp<=\"2026-01-01T01:00:00)");
    }

    void theSameCodeIsUploadedAgainWithOnlyTheRightToCreate()
    {
        m_cloud->storage.objects["gs://b/a.zip"] = "code";
        m_cloud->fault = [](const Call& call) -> std::optional<FakeServer::Fault> {
            if (call.parameter("ifGenerationMatch") == "0")
                return std::nullopt;
            return {{googleError(403, "No storage.objects.get or storage.objects.delete.")}};
        };
        QBuffer code;
        code.setData("code");
        code.open(QIODevice::ReadOnly);
        QVERIFY(whileServing(
            [&] { return connectToCloudStorage(connectApi())->upload(code, "gs://b/a.zip", [](auto...) {}); }));
    }

    void anImageIsCalledMissingOnlyInAStandardRepository()
    {
        const auto statusOf = [&] {
            GoogleApi api = connectApi();
            return whileServing(
                [&] { return checkImageExists(api, "us-docker.pkg.dev/example.com/app/repo/img").status; });
        };
        const QString repository = "/v1/projects/example.com%3Aapp/locations/us/repositories/repo";
        m_cloud->scripted[repository] = {{200, R"({"mode": "REMOTE_REPOSITORY"})"}};
        QCOMPARE(statusOf(), CheckStatus::Unknown);
        m_cloud->scripted[repository] = {{200, R"({"mode": "STANDARD_REPOSITORY"})"}};
        QCOMPARE(statusOf(), CheckStatus::Failed);
        m_cloud->scripted[repository + "/packages/img/tags/latest"] = {{200, "{}"}};
        QCOMPARE(statusOf(), CheckStatus::Passed);
    }

    void gcloudsOtherSettingsCount()
    {
        const QString gcloud = writeFile(m_cloud->home() + (isWindows ? "/sdk/bin/gcloud.cmd" : "/sdk/bin/gcloud"), "");
        QFile::setPermissions(gcloud, QFile::ReadOwner | QFile::ExeOwner);
        writeFile(m_cloud->home() + "/sdk/properties",
                  "[core]\nuniverse_domain: example.invalid\ncustom_ca_certs_file = /ca.pem\n"
                  "[proxy]\ntype = socks5\naddress = proxy.invalid\nport = 1080\nusername = a@b\n");
        m_variables.insert("PATH", m_cloud->home() + "/sdk/bin");
        const auto host = [this] { return connectApi().urlOf("aiplatform", "v1", {}, "us-east1").host(); };
        QCOMPARE(host(), "127.0.0.1");
        m_variables.insert("CLOUDSDK_API_ENDPOINT_OVERRIDES_AIPLATFORM", "https://aiplatform-private.invalid/");
        QCOMPARE(host(), "us-east1-aiplatform-private.invalid");
        m_variables.remove("CLOUDSDK_API_ENDPOINT_OVERRIDES_AIPLATFORM");
        QCOMPARE(host(), "us-east1-aiplatform.example.invalid");
        const NetworkSettings network = GcloudSettings(m_variables).network();
        QCOMPARE(network.proxy.toString() + ' ' + network.caFile, "socks5://a%40b@proxy.invalid:1080 /ca.pem");
    }

    void valuesTakeTheSchemasTypes()
    {
        const auto request = [](const char* text) { return requestOf(jobFrom(text), testRegistry()).body; };
        const Tree loose = request(
            "{studySpec: {parameters: [{doubleValueSpec: {minValue: '0.1'}}, {discreteValueSpec: {values: ['1e-3', "
            "'2']}}, "
            "{categoricalValueSpec: {values: [16], defaultValue: 16}}]}, trialJobSpec: {enableWebAccess: 'true', "
            "scheduling: {timeout: {seconds: 9}, maxWaitDuration: {seconds: 60}}, workerPoolSpecs: [{nfsMounts: "
            "[{mountPoint: 7}]}]}}");
        QVERIFY(
            loose
            == treeFrom(
                "{studySpec: {parameters: [{doubleValueSpec: {minValue: 0.1}}, {discreteValueSpec: {values: [0.001, "
                "2]}}, "
                "{categoricalValueSpec: {values: ['16'], defaultValue: '16'}}]}, trialJobSpec: {enableWebAccess: true, "
                "scheduling: {timeout: 9s, maxWaitDuration: 60s}, workerPoolSpecs: [{nfsMounts: [{mountPoint: "
                "'7'}]}]}}"));
    }
};

REGISTER_SUITE(GoogleCallsTest)

} // namespace tw::test

#include "GoogleCallsTest.moc"
