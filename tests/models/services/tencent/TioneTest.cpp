
#include "models/diagnose/Explain.h"
#include "models/edit/Edits.h"
#include "models/formats/Json.h"
#include "models/run/LogFollower.h"
#include "models/run/Refusal.h"
#include "models/run/SubmissionStatus.h"
#include "models/run/Submit.h"
#include "models/services/migration/Move.h"
#include "models/services/tencent/TencentApi.h"
#include "tests/support/JobGenerator.h"
#include "tests/support/Jobs.h"
#include "tests/support/LogReader.h"
#include "tests/support/Process.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

namespace tw::test {

class TioneTest : public QObject {
    Q_OBJECT

    static const Service& tione() { return *testRegistry().findService("tione"); }

    static std::unique_ptr<Remote> remoteOf(const FakeTione& cloud)
    {
        return cloud.environment().connect(tione(), neverCancelled);
    }

    static CloudResult<Submission> send(const FakeTione& cloud, const Job& job = tioneJob())
    {
        return whileServing([&] { return submit({job}, testRegistry(), cloud.environment(), false, [](auto...) {}); });
    }

private slots:
    void signaturesMatchTheVendorsSigner()
    {
        const QStringList rows = fileText(SOURCE_DIR "/tests/data/tc3-vectors.tsv").trimmed().split('\n').mid(1);
        QCOMPARE(rows.size(), 5);
        for (const QString& row : rows) {
            const QByteArrayList cells = row.toUtf8().split('\t');
            QCOMPARE(tc3Authorization({"tione", cells[0], cells[1], cells[2].toLongLong(), cells[3]},
                                      {"id", "example-secret-key"})
                         .split('=')
                         .last(),
                     cells[4]);
        }
    }

    void theKeyComesFromWhereTencentsToolsKeepIt()
    {
        const QTemporaryDir home;
        QProcessEnvironment environment;
        setHomeFolder(environment, home.path());
        VERIFY_CONTAINS(TencentKey::find(environment).description, "tccli configure");
        writeFile(home.filePath(".tencentcloud/credentials"), "[default]\nsecret_id = d\nsecret_key = e\n");
        QCOMPARE(TencentKey::find(environment).secret, "e");
        writeFile(home.filePath(".tccli/default.credential"), R"({"secretId": "a", "secretKey": "b", "token": "c"})");
        QCOMPARE(TencentKey::find(environment).token, "c");
        environment.insert("TENCENTCLOUD_SECRET_ID", "f ");
        environment.insert("TENCENTCLOUD_SECRET_KEY", "g");
        QCOMPARE(TencentKey::find(environment).id, "f");
    }

    void usersSeeCoresAndTheRequestHasUnits()
    {
        const QString text =
            R"({Name: t, ChargeType: PREPAID, ResourceGroupId: rsg-1, TrainingMode: PS_WORKER, FrameworkName: PYTORCH, FrameworkEnvironment: torch1.9-py3.8-cuda11.1-gpu,
            ResourceConfigInfos: [{Role: WORKER, InstanceNum: 2, Cpu: 150000, Memory: 1048576, Gpu: 800, GpuType: GPU-HCCPNV6, RDMAConfig: {Enable: true}},
                                  {Role: PS, InstanceNum: 1, Cpu: 500, Memory: 1000, Gpu: 0}],
            StartCmdInfo: {WorkerStartCmd: a, PsStartCmd: b}, CodePackagePath: {Bucket: c-1, Region: ap-beijing, Paths: [src/]}, Envs: [{Name: A, Value: '1'}],
            DataConfigs: [{DataSourceType: CFS, MappingPath: /d, CFSSource: {Id: cfs-1, Path: /x}}], Output: {Bucket: o-1, Region: ap-shanghai, Paths: [r/]}, Remark: hi})";
        const Job job = with(jobFrom(text), [](Job& opened) { opened.run.region = "ap-shanghai"; });
        QCOMPARE(job.pools.at(0).hardware,
                 Hardware({.accelerator = "GPU-HCCPNV6", .acceleratorCount = 8, .cores = 150, .memoryGb = 1024}));
        QCOMPARE(job.pools.at(1).hardware.cores.text(), "0.5");
        QCOMPARE(rulesAt(job, Severity::Error) + rulesAt(job, Severity::Todo) + rulesAt(job, Severity::Warning),
                 QStringList());
        QVERIFY2(requestOf(job, testRegistry()).body == treeFrom(text), qPrintable(exported(job, ExportKind::Json)));
        QCOMPARE(jobFrom(exported(job, ExportKind::JobFile)), job);
    }

    void everyExportCarriesAnAwkwardCommand()
    {
        SKIP_ON_WINDOWS("It needs bash.");
        const QTemporaryDir tools;
        QFile::setPermissions(
            writeFile(tools.filePath("tccli"), "#!/bin/bash\necho \"$1 $2 $6\" >&2; cat \"${8#file://}\""),
            QFile::ReadOwner | QFile::ExeOwner);
        const Job job = with(tioneJob(), [](Job& edited) {
            edited.code.extras.put("WorkerStartCmd", awkwardTexts().join(' ').remove(QChar::Null));
        });
        const Tree body = requestOf(job, testRegistry()).body;
        QVERIFY(body.has("EncodedStartCmdInfo"));
        for (const ExportKind kind : {ExportKind::Json, ExportKind::Yaml, ExportKind::Python})
            QVERIFY(requestOf(jobFrom(exported(job, kind)), testRegistry()).body == body);
        const Finished sent =
            run({"bash", {"-c", "PATH=$0:$PATH\n" + exported(job, ExportKind::Command), tools.path()}});
        QCOMPARE(sent.errors, "tione CreateTrainingTask ap-shanghai\n");
        QVERIFY(readJson(sent.output)->tree == body);
    }

    void aRegistrysLoginReachesNoExport()
    {
        VERIFY_LACKS(exported(tioneJob("ImageInfo: {ImageSecret: {Password: abc}}"), ExportKind::JobFile), "abc");
    }

    void theWayOfPayingAndTheHardwareFollowEachOther()
    {
        const Job hourly = testRegistry().edited(tioneJob(), [](Job& job) { job.run.capacity = "POSTPAID_BY_HOUR"; });
        QCOMPARE(hourly.pools.at(0).hardware, Hardware({"TI.GN10.2XLARGE40.POST"}));
        QCOMPARE(
            testRegistry().edited(hourly, [](Job& job) { chooseTier(job, "ONE_H20", testRegistry()); }).run.capacity,
            QString());
    }

    void aGoogleJobComesBackWhole()
    {
        JobGenerator jobs(3, JobGenerator::Services::Google);
        for (int i = 0; i < 100; ++i) {
            const Job job = jobs.validJob();
            const Job there = testRegistry().moved(job, tione()).job;
            QCOMPARE(rulesAt(there, Severity::Error), QStringList());
            const Job back = testRegistry().moved(there, testRegistry().service(job)).job;
            QVERIFY(back.pools == job.pools && back.run == job.run && back.code.args == job.code.args
                    && back.wizard.localCode == job.wizard.localCode);
        }
    }

    void theDemoStampsATaskWithTheRealTime()
    {
        FakeTione cloud;
        cloud.clock = QDateTime::currentDateTimeUtc().addSecs(-600);
        const Submission made = send(cloud).value();
        const RemoteJob task = whileServing([&] { return remoteOf(cloud)->list(made.remote.address, {}); })->jobs.at(0);
        QVERIFY(std::abs(task.created.secsTo(QDateTime::currentDateTimeUtc())) < 30);
    }

    void aTaskIsSubmittedFollowedAndStopped()
    {
        FakeTione cloud;
        for (int i = 0; i < 12'345; ++i)
            cloud.log.append(QString::number(i));
        cloud.log.last() = "RuntimeError: CUDA out of memory";
        const Submission made = send(cloud).value();
        Tree sent = readJson(cloud.calls.at(0).body)->tree;
        QCOMPARE(sent.take("Remark").text(), submissionLabel + '=' + made.remote.submissionId);
        QVERIFY(sent == requestOf(tioneJob(), testRegistry()).body);

        QVERIFY(whileServing([&] { return remoteOf(cloud)->cancel(made.remote.address); }));
        const RemoteJob task = whileServing([&] { return remoteOf(cloud)->list(made.remote.address, {}); })->jobs.at(0);
        QCOMPARE(task.state, JobState::Cancelled);
        QCOMPARE(task.created.secsTo(task.started), 60);
        const Submission listed = fromListing(task, testRegistry());
        QCOMPARE(whileServing([&] { return withDetails(listed, *remoteOf(cloud), testRegistry()); })->job, tioneJob());
        const LogReader reader(cloud.environment(), tione(), task);
        QTRY_VERIFY_WITH_TIMEOUT(reader.isFinished(), 60'000);
        QCOMPARE(reader.lines.size(), 12'345);
        QCOMPARE(explain(whileServing([&] { return failureText(task, *remoteOf(cloud)).text; })).causes.at(0).id,
                 "gpu-memory");
    }

    void errorsArriveWithStatus200()
    {
        FakeTione cloud;
        VERIFY_CONTAINS(send(cloud, tioneJob("Colour: red")).error().message, "Unknown name \"Colour\"");
        VERIFY_CONTAINS(send(cloud, tioneJob("LogConfig: {TopicId: a}")).error().message, "LogsetId");
        QVERIFY(send(cloud));
        QCOMPARE(placeRefusal(send(cloud).error().message, tioneJob(), testRegistry()).at(0).field,
                 Field(FieldId::Name));
        cloud.scripted["/"] = {
            tencentError("OperationDenied.ResourceGroupInsufficient", "Not for example-secret-key.")};
        const QString message = send(cloud).error().message;
        QCOMPARE(explain(message).causes.at(0).id, "capacity");
        VERIFY_LACKS(message, "example-secret-key");
    }

    void afterALostReplyNothingIsSentAgain()
    {
        for (const Reply& reply : {Reply{FakeServer::cut}, Reply{502, "<html>"}, tencentError("InternalError")}) {
            for (const bool isInternational : {false, true}) {
                FakeTione cloud;
                cloud.knowsOnlyCreate = isInternational;
                int creations = 0;
                cloud.fault = [&](const Call& call) {
                    return call.header("x-tc-action").startsWith("Create") && ++creations > 0
                               ? std::optional(FakeServer::Fault{reply, true})
                               : std::nullopt;
                };
                QCOMPARE(send(cloud).has_value(), !isInternational);
                QCOMPARE(creations, 1);
                const Submission record = History(cloud.environment().dataFolder).load().at(0);
                const auto seen = whileServing([&] { return refreshed(record, *remoteOf(cloud)); });
                VERIFY_CONTAINS(seen ? seen->remote.address.id : seen.error().message,
                                isInternational ? "does not support the" : "train-1");
            }
        }
    }
};

REGISTER_SUITE(TioneTest)

} // namespace tw::test

#include "TioneTest.moc"
