#include "models/run/Refusal.h"
#include "models/run/Submit.h"
#include "models/services/tencent/TencentKey.h"
#include "tests/support/Jobs.h"
#include "tests/support/LogReader.h"
#include "tests/support/Process.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QJsonDocument>

namespace tw::test {

class TencentAccountTest : public QObject {
    Q_OBJECT

    static CloudResult<Submission> send(const Environment& environment, const Job& job = tioneJob())
    {
        return whileServing([&] { return submit({job}, testRegistry(), environment, false, [](auto...) {}); });
    }

private slots:
    void theKeyIsTheOneThatTccliWouldUse()
    {
        const QTemporaryDir home;
        QProcessEnvironment variables;
        setHomeFolder(variables, home.path());
        variables.insert("TCCLI_PROFILE", "prod");
        writeFile(home.filePath(".tencentcloud/credentials"), "[default]\nsecret_id = other\nsecret_key = k\n");
        const auto withProfile = [&](const QString& json) {
            writeFile(home.filePath(".tccli/prod.credential"), json);
            const TencentKey key = TencentKey::find(variables);
            return key.id.isEmpty() ? key.description : key.id;
        };
        QCOMPARE(withProfile(R"({"secretId": "prod", "secretKey": "k"})"), "prod");
        VERIFY_CONTAINS(withProfile("{}"), "“prod” has no key");
        VERIFY_CONTAINS(withProfile(R"({"secretId": "prod", "secretKey": "k", "role-arn": "qcs::cam::role"})"),
                        "assume a role");
        VERIFY_CONTAINS(withProfile(R"({"secretId": "prod", "secretKey": "k", "expiresAt": 1000})"), "has expired");
    }

    void aRenewedKeyIsPickedUp()
    {
        const FakeTione cloud;
        QProcessEnvironment variables = cloud.variables();
        variables.remove("TENCENTCLOUD_SECRET_ID");
        const Environment environment{variables, cloud.environment().dataFolder, quickRetries};
        const QString profile = homeFolder(variables) + "/.tccli/default.credential";
        writeFile(profile, R"({"secretId": "example-secret-id", "secretKey": "old"})");
        VERIFY_CONTAINS(send(environment).error().message, "AuthFailure");
        writeFile(profile, R"({"secretId": "example-secret-id", "secretKey": "example-secret-key"})");
        QVERIFY(send(environment));
    }

    void aSubmissionAddsNoTagAndKeepsTheUsersRemark()
    {
        const FakeTione cloud;
        QVERIFY(send(cloud.environment(), tioneJob("Remark: mine")));
        QVERIFY(!cloud.tasks.at(0).contains("Tags"));
        QVERIFY(cloud.tasks.at(0)["Remark"].toString().startsWith("mine trainwright-submission="));
        QCOMPARE(jobFrom(QJsonDocument(cloud.tasks.at(0)).toJson()).extras["Remark"].text(), "mine");
    }

    void aDescribedTaskLosesWhatTheServerAdded()
    {
        const Job job =
            jobFrom("{Status: FAILED, Name: t, ChargeType: PREPAID, Tags: [{TagKey: 'qcs:tag:createdBy', TagValue: x}, "
                    "{TagKey: team, TagValue: a}], Output: {Bucket: '', Region: '', Paths: []}, LogConfig: {LogsetId: "
                    "'', TopicId: ''}}");
        QVERIFY(requestOf(job, testRegistry()).body
                == treeFrom("{Name: t, ChargeType: PREPAID, Tags: [{TagKey: team, TagValue: a}]}"));
    }

    void refusalsFiledAsInternalErrorsAreRefusals()
    {
        for (const char* code :
             {"CFSNotFound", "CheckFSPathAccessibilityFailed", "GetCFSMountInfoFailed", "QuerySubnetInfoFailed",
              "QueryVPCInfoFailed", "QueryResourceGroupFailed", "CreateTcrInstanceTokenFailed"}) {
            FakeTione cloud;
            cloud.scripted["/"] = {tencentError(QString("InternalError.") + code)};
            const CloudFailure failure = send(cloud.environment()).error();
            QCOMPARE(failure.kind, CloudFailure::Kind::Refused);
            QVERIFY(failure.message.startsWith("Field: ") && failure.message.endsWith("(RequestId 1)"));
            QVERIFY(History(cloud.environment().dataFolder).load().isEmpty());
        }
    }

    void aLogsPagesKeepOneRange()
    {
        FakeTione cloud;
        cloud.log = QStringList(2500, "line");
        RemoteJob task = send(cloud.environment())->remote;
        task.state = JobState::Succeeded;
        const LogReader reader(cloud.environment(), *testRegistry().findService("tione"), task);
        QTRY_VERIFY_WITH_TIMEOUT(reader.isFinished(), 60'000);
        QString range;
        for (const Call& call : std::as_const(cloud.calls)) {
            const QJsonDocument query = QJsonDocument::fromJson(call.body);
            const QString own = query["StartTime"].toString() + query["EndTime"].toString();
            QVERIFY(query["Context"].isUndefined() || (own == range && query["EndTime"].isString()));
            range = own.isEmpty() ? range : own;
        }
        QCOMPARE(reader.lines.size(), 2500);
    }

    void thePythonExportTakesATemporaryKeyOrAProfile()
    {
        SKIP_ON_WINDOWS("It needs env.");
        const QTemporaryDir folder;
        writeFile(folder.filePath("submit.py"), exported(tioneJob(), ExportKind::Python));
        const QString harness = R"(
import runpy, sys
from unittest.mock import MagicMock
sdk = MagicMock()
for name in "common common.profile common.profile.client_profile common.profile.http_profile tione tione.v20211111".split():
    sys.modules["tencentcloud." + name] = sdk
sys.modules["tencentcloud"] = sdk
runpy.run_path("submit.py", run_name="__main__")
print(sdk.credential.mock_calls)
)";
        const auto callsWith = [&](const QStringList& variables) {
            return run({"env", QStringList{"-i"} + variables + QStringList{"/usr/bin/python3", "-c", harness},
                        folder.path()})
                .output;
        };
        VERIFY_CONTAINS(callsWith({"TENCENTCLOUD_SECRET_ID=a", "TENCENTCLOUD_SECRET_KEY=b", "TENCENTCLOUD_TOKEN=c"}),
                        "Credential('a', 'b', 'c')");
        VERIFY_CONTAINS(callsWith({}), "ProfileCredential().get_credential()");
    }
};

REGISTER_SUITE(TencentAccountTest)

} // namespace tw::test

#include "TencentAccountTest.moc"
