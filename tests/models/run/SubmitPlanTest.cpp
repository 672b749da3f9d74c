
#include "models/run/Readiness.h"
#include "models/run/Refusal.h"
#include "models/run/SubmissionStatus.h"
#include "models/run/Submit.h"
#include "models/run/TrialRun.h"
#include "tests/support/JobGenerator.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

namespace tw::test {

class SubmitPlanTest : public QObject {
    Q_OBJECT

    static Job gpuJob()
    {
        return vertexPools({"machineSpec: {machineType: n1-standard-4}",
                            "replicaCount: 4, machineSpec: {acceleratorType: NVIDIA_TESLA_T4, acceleratorCount: 1}"},
                           "serviceAccount: run@demo-project.iam.gserviceaccount.com");
    }

private slots:
    void packingLeavesOutWhatIsPrivate()
    {
        SKIP_ON_WINDOWS("It needs symbolic links.");
        const QTemporaryDir home;
        const QString folder = home.filePath("code");
        for (const char* name : {"train.py", "keypoints.json", "données/x.txt", ".git/config", ".env", "prod.env",
                                 "a/id_rsa", "tls.pem", "env/pyvenv.cfg", "../outside.txt"})
            writeFile(folder + '/' + name, "text");
        writeFile(folder + "/demo-1a2b.json", R"({"type": "service_account", "private_key": "x"})");
        writeFile(folder + "/deploy", "-----BEGIN OPENSSH PRIVATE KEY-----");
        for (const auto& [target, name] : {std::pair("../outside.txt", "out"),
                                           {"..", "up"},
                                           {".", "loop"},
                                           {".git/config", "sly"},
                                           {"train.py", "alias.py"}})
            QVERIFY(QFile::link(target, folder + '/' + name));
        const CodeSource source{.path = folder, .isPackage = true};
        const PackedCode packed = packCode(source, false).value();
        COMPARE_TEXT(run({"tar", {"--quoting-style=literal", "-tzf", packed.archive->fileName()}}).output,
                     "code/alias.py\ncode/données/x.txt\ncode/keypoints.json\ncode/train.py\ncode/setup.py\n");
        QCOMPARE(packed.facts.files.leftOut.size(), 12);

        writeFile(folder + "/train.py", "text");
        QCOMPARE(packCode(source, false)->facts.hash, packed.facts.hash);
        writeFile(folder + "/train.py", "other");
        QVERIFY(packCode(source, false)->facts.hash != packed.facts.hash);
        QVERIFY(!packCode(source, true));
    }

    void theWorstCaseCountsEveryTrial()
    {
        Job job = vertexJob(
            "machineSpec: {machineType: n1-standard-4, acceleratorType: NVIDIA_TESLA_T4, acceleratorCount: 1}",
            "scheduling: {timeout: 36000s}");
        QCOMPARE(vertexService().costAtLimit(job).known, 6.4777965);
        QCOMPARE(SubmitGate({job}, testRegistry(), {100}).reasonToTypeName(), QString());
        job.tuning = {20, 2};
        QCOMPARE(vertexService().costAtLimit(job).known, 129.55593);
        QCOMPARE(SubmitGate({job}, testRegistry(), {100}).reasonToTypeName(), "This job can cost more than $100.");
        job.pools[0].hardware.machine = "z9-standard-4";
        VERIFY_CONTAINS(SubmitGate({job}, testRegistry(), {1e9}).reasonToTypeName(), "is unknown");
    }

    void aTrialIsSmallShortAndApart()
    {
        Job job = gpuJob();
        job.tuning = {20, 5, treeFrom("maxFailedTrialCount: 3")};
        job.code.args = {"--save=gs://demo-bucket/out/ckpt", "/gcs/demo-bucket/out", "--data=gs://demo-bucket/outer"};
        const Job trial = trialRunOf(job, testRegistry(), QDateTime({2026, 1, 2}, {3, 4, 5}));
        QCOMPARE(trial.pools, with(job, [](Job& small) { small.pools[1].count = 1; }).pools);
        QCOMPARE(trial.tuning, Tuning({1, 1}));
        QCOMPARE(trial.run.name, "demo_trial_0102_030405");
        QCOMPARE(trial.run.outputFolder, "gs://demo-bucket/out/trial_0102_030405");
        QCOMPARE(trial.run.timeLimit, "1800s");
        QCOMPARE(trial.code.args,
                 QStringList({"--save=gs://demo-bucket/out/trial_0102_030405/ckpt",
                              "/gcs/demo-bucket/out/trial_0102_030405", "--data=gs://demo-bucket/outer"}));
    }

    void theTrialOfAValidJobIsValid()
    {
        JobGenerator jobs(7);
        for (int i = 0; i < 100; ++i) {
            const Job job = jobs.validJob();
            QVERIFY2(rulesAt(trialRunOf(job, testRegistry(), QDateTime::currentDateTime()), Severity::Error).isEmpty(),
                     qPrintable(exported(job, ExportKind::JobFile)));
        }
    }

    void aRefusalLandsOnItsField_data()
    {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QList<Field>>("fields");
        const auto row = [](const char* message, const QList<Field>& fields) {
            QTest::newRow(message) << message << fields;
        };
        row("List of found errors:\t1.Field: job_spec.worker_pool_specs[1].machine_spec.accelerator_count; Message: "
            "No.\t2.Field: display_name; Message: Bad.\t",
            {{FieldId::AcceleratorCount, Role::Worker}, FieldId::Name});
        row("Field: custom_job.job_spec.worker_pool_specs[0].disk_spec; Message: No.",
            {{FieldId::DiskType, Role::Master}});
        row("Invalid value at 'custom_job.job_spec.scheduling.timeout' (Duration)", {FieldId::TimeLimit});
        row("Machine type \"n1-standard-4\" is not supported.", {{FieldId::Machine, Role::Master}});
        row(R"(Accelerator "NVIDIA_TESLA_T4" is not supported for machine type "n1-standard-8".)",
            {{FieldId::Accelerator, Role::Worker}});
        row("You do not have permission to act as service account run@demo-project.iam.gserviceaccount.com",
            {FieldId::ServiceAccount});
        row("Exceed quota limits: aiplatform.googleapis.com/custom_model_training_nvidia_t4_gpus",
            {{FieldId::Accelerator, Role::Worker}});
        row("Something else.", {Field()});
    }

    void aRefusalLandsOnItsField()
    {
        QFETCH(QString, message);
        QFETCH(QList<Field>, fields);
        QList<Field> placed;
        for (const Finding& finding : placeRefusal(message, gpuJob(), testRegistry()))
            placed.append(finding.field);
        QCOMPARE(placed, fields);
    }

    void aSecondRunIntoTheSameFolderIsWarnedOf()
    {
        FakeCloud cloud;
        const Project project({"train.py="});
        Job job = project.job();
        const auto plan = [&] { return planSubmit(job, testRegistry(), cloud.environment(), false).value(); };
        QVERIFY(
            whileServing([&] { return submit(plan(), testRegistry(), cloud.environment(), false, [](auto...) {}); }));
        QCOMPARE(plan().caution, QString());
        job.code.args = QStringList{"--job-dir=/gcs/demo-bucket/out"};
        VERIFY_CONTAINS(plan().caution, "may overwrite its results");

        const Job again = asNewJob({{.state = JobState::Succeeded}, job}, testRegistry(), {});
        QCOMPARE(again.run.outputFolder, "gs://demo-bucket/out-2");
        QCOMPARE(again.code.args, QStringList{"--job-dir=/gcs/demo-bucket/out-2"});
        QCOMPARE(asNewJob({{.state = JobState::Failed}, job}, testRegistry(), {}).run.outputFolder,
                 job.run.outputFolder);
    }
};

REGISTER_SUITE(SubmitPlanTest)

} // namespace tw::test

#include "SubmitPlanTest.moc"
