#include "models/run/Preflight.h"

#include "models/base/Task.h"
#include "tests/support/HealthyProject.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QRegularExpression>

namespace tw::test {

class PreflightTest : public QObject {
    Q_OBJECT

    static PreflightRows runOn(const FakeCloud& cloud, const Job& job = preflightJob())
    {
        return whileServing([&] { return runPreflight(job, testRegistry(), cloud.environment(), false); });
    }
    /// "id:failed" or "id:unknown" for each check that did not pass.
    static QString notPassed(const PreflightRows& rows)
    {
        QStringList found;
        for (const PreflightRow& row : rows) {
            if (row.result->status != CheckStatus::Passed)
                found.append(row.id + (row.result->status == CheckStatus::Failed ? ":failed" : ":unknown"));
        }
        return found.join(' ');
    }

private slots:
    void aHealthyProjectPassesEverything()
    {
        FakeCloud cloud;
        setUpHealthyProject(cloud);
        const PreflightRows rows = runOn(cloud);
        COMPARE_TEXT(notPassed(rows), QString());
        QStringList ids;
        for (const PreflightRow& row : rows)
            ids.append(row.id);
        QCOMPARE(ids.join(' '), "project api permission service-account bucket bucket-region bucket-access image "
                                "package input quota quota quota");
        for (const Call& call : std::as_const(cloud.calls))
            QVERIFY2(call.method == "GET" || call.target.endsWith(":testIamPermissions"), qPrintable(call.target));
    }

    void eachTroubleLandsOnItsCheck_data()
    {
        QTest::addColumn<QString>("targetEnd");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("said");
        const QByteArray missing = googleError(404, "Not found").json;
        const auto quota = [](const char* buckets) {
            return R"({"consumerQuotaLimits": [{"quotaBuckets": [)" + QByteArray(buckets) + "]}]}";
        };
        QTest::newRow("API off") << "services/aiplatform.googleapis.com" << 200
                                 << QByteArray(R"({"state": "DISABLED"})") << "api:failed"
                                 << "gcloud services enable aiplatform.googleapis.com --project=demo-project";
        QTest::newRow("may not look") << "services/aiplatform.googleapis.com" << 403 << googleError(403, "No.").json
                                      << "api:unknown"
                                      << "Message from Google: No.";
        QTest::newRow("may not create") << "demo-project:testIamPermissions" << 200 << QByteArray("{}")
                                        << "permission:failed"
                                        << "roles/aiplatform.user";
        QTest::newRow("may not act as") << "com:testIamPermissions" << 200 << QByteArray("{}")
                                        << "service-account:failed"
                                        << "roles/iam.serviceAccountUser";
        QTest::newRow("no bucket") << "b/demo-bucket" << 404 << missing << "bucket:failed bucket-region:unknown"
                                   << "buckets create gs://demo-bucket";
        QTest::newRow("a proxy's page") << "b/demo-bucket" << 404 << QByteArray("<html>")
                                        << "bucket:unknown bucket-region:unknown"
                                        << "A proxy may be blocking";
        QTest::newRow("a login page") << "tags/v1" << 200 << QByteArray("<html>") << "image:unknown"
                                      << "A proxy may be blocking";
        QTest::newRow("bucket elsewhere")
            << "b/demo-bucket" << 200 << QByteArray(R"({"location": "US-WEST1"})") << "bucket-region:failed"
            << "is in us-west1";
        QTest::newRow("multi-region") << "b/demo-bucket" << 200 << QByteArray(R"({"location": "US"})")
                                      << "bucket-region:unknown"
                                      << "often works";
        QTest::newRow("no binding") << "Version=3" << 200 << QByteArray("{}") << "bucket-access:unknown"
                                    << "--member=serviceAccount:runner@";
        QTest::newRow("no image") << "tags/v1" << 404 << missing << "image:failed"
                                  << "There is no image";
        QTest::newRow("no archive") << "b.whl" << 404 << missing << "package:failed"
                                    << "gs://demo-bucket/code/a b.whl";
        QTest::newRow("no input") << "pageToken=next" << 200 << QByteArray("{}") << "input:failed"
                                  << "gs://demo-bucket/data/*.csv";
        QTest::newRow("quota too low")
            << t4QuotaPath << 200 << quota(R"({"effectiveLimit": "1"})") << "quota:failed"
            << "needs 2 of aiplatform.googleapis.com/custom_model_training_nvidia_t4_gpus, and us-central1 allows 1.";
        QTest::newRow("an absent limit is 0")
            << t4QuotaPath << 200 << quota(R"({"effectiveLimit": "8"}, {"dimensions": {"region": "us-central1"}})")
            << "quota:failed"
            << "allows 0.";
        QTest::newRow("a lasting 500") << t4QuotaPath << 500 << googleError(500, "Oops").json << "quota:unknown"
                                       << "Oops";
    }

    void eachTroubleLandsOnItsCheck()
    {
        QFETCH(QString, targetEnd);
        QFETCH(int, status);
        QFETCH(QByteArray, body);
        QFETCH(QString, said);
        FakeCloud cloud;
        setUpHealthyProject(cloud);
        cloud.scripted
            [cloud.scripted.keys().filter(QRegularExpression(QRegularExpression::escape(targetEnd) + '$')).value(0)] = {
            {status, body}};
        const PreflightRows rows = runOn(cloud);
        QTEST(notPassed(rows), "expected");
        QString text;
        for (const PreflightRow& row : rows) {
            text += row.result->message + ' ' + row.result->remedy + '\n';
            QVERIFY(row.result->status != CheckStatus::Failed || !row.result->remedy.isEmpty());
        }
        VERIFY_CONTAINS(text, said);
    }

    void theDefaultAgentUsesItsOwnProjectsBuckets()
    {
        FakeCloud cloud;
        setUpHealthyProject(cloud);
        cloud.scripted["/storage/v1/b/demo-bucket/iam/testPermissions?permissions=storage.objects.create"] = {
            {200, "{}"}};
        const Job job = with(preflightJob(), [](Job& edited) {
            edited.run.serviceAccount.clear();
            edited.wizard.localCode = {"/code"};
        });
        QCOMPARE(notPassed(runOn(cloud, job)), "upload:failed");
    }

    void aJobCannotSteerTheToken()
    {
        FakeCloud cloud;
        const FakeCloud elsewhere;
        const QString host = QUrl(elsewhere.url()).authority();
        for (const FieldId field :
             {FieldId::Project, FieldId::Region, FieldId::Image, FieldId::ServiceAccount, FieldId::OutputFolder}) {
            for (const QString& text : {host + "/x", "@" + host + "/", "gs://" + host + "/x", "a@" + host + "#"})
                runOn(cloud, with(preflightJob(), [&](Job& job) { setText(job, field, text); }));
        }
        QVERIFY(!cloud.calls.isEmpty() && elsewhere.calls.isEmpty());
    }

    void withoutAProjectNothingIsAsked()
    {
        const FakeCloud cloud;
        QCOMPARE(notPassed(runOn(cloud, with(preflightJob(), [](Job& job) { job.run.project = "$PROJECT"; }))),
                 "job:unknown");
        QCOMPARE(notPassed(runOn(cloud, aiPlatformJob())), "job:unknown");
        QVERIFY(cloud.calls.isEmpty());
    }

    void cancellingEndsAHang()
    {
        FakeCloud cloud;
        setUpHealthyProject(cloud);
        cloud.scripted[t4QuotaPath] = {{FakeCloud::hang}};
        PreflightRows rows;
        Task task(
            [&rows, environment = cloud.environment({.timeout = std::chrono::hours(1)})](TaskContext& context) {
                return runPreflight(
                    preflightJob(), testRegistry(), environment, context.cancelled(),
                    [&](const PreflightRows& soFar) { context.report([&rows, soFar] { rows = soFar; }); });
            },
            [&rows](const PreflightRows& all) { rows = all; });
        QTRY_VERIFY(!rows.isEmpty() && rows.constLast().result);
        QVERIFY(task.isRunning());
        task.cancel();
        QTRY_VERIFY(!task.isRunning());
        VERIFY_CONTAINS(notPassed(rows), "quota:unknown");
    }

    void anyVendorsAccountCanHaveChecks()
    {
        class CheckingAccount : public Account {
        public:
            SignInStatus status() const override { return {}; }
            Place defaultPlace() const override { return {}; }
            QUrl otherEndpoint(const Service& /*service*/) const override { return {}; }
            CloudResult<void> authenticate(const Cancellation& /*cancelled*/) override { return {}; }
            std::unique_ptr<Remote> connect(const Service& /*service*/, const Cancellation& /*cancelled*/) override
            {
                return nullptr;
            }
            QList<PreflightCheck> preflightChecks(const Service& /*service*/, const Job& /*job*/) override
            {
                return {{"group", "Group", [](const Cancellation&) { return CheckResult::failed("Full.", "Wait."); }}};
            }
        };
        const Environment environment;
        environment.accounts->set("Tencent", std::make_unique<CheckingAccount>());
        QCOMPARE(notPassed(runPreflight(tioneJob(), testRegistry(), environment, false)), "group:failed");
    }
};

REGISTER_SUITE(PreflightTest)

} // namespace tw::test

#include "PreflightTest.moc"
