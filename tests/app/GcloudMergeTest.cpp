#include "tests/app/GcloudRun.h"
#include "tests/support/Suite.h"

namespace tw::test {

/// What Trainwright reads from a command and its config is what the real gcloud sends for them.
class GcloudMergeTest : public GcloudSuite {
    Q_OBJECT

private slots:
    void flagsAreLaidOverTheConfig_data()
    {
        QTest::addColumn<QString>("config");
        QTest::addColumn<QString>("command");
        const QString pools = "workerPoolSpecs: [{machineSpec: {machineType: n1-standard-4}, replicaCount: 1, "
                              "containerSpec: {imageUri: a, args: [x], command: [c]}}], network: n1";
        QTest::newRow("AI Platform")
            << "{labels: {a: b}, trainingInput: {scaleTier: CUSTOM, masterType: standard, args: [x], pythonModule: m, "
               "masterConfig: {diskConfig: {bootDiskSizeGb: 200}}}}"
            << "ai-platform jobs submit training j --packages gs://bkt/p.tar.gz --job-dir gs://bkt/out "
               "--master-machine-type n1-standard-8 "
               "--master-accelerator type=nvidia-tesla-t4,count=2 --labels c=d -- --y";
        QTest::newRow("arguments")
            << '{' + pools + '}' << "ai custom-jobs create --display-name j --args=a,b --args='^;^c,d;e' --network n2";
        QTest::newRow("pools")
            << '{' + pools + '}'
            << "ai custom-jobs create --display-name j --python-package-uris gs://b/p.whl "
               "--worker-pool-spec "
               "machine-type=n1-standard-8,accelerator-type=NVIDIA_TESLA_T4,executor-image-uri=i,python-module=m";
        QTest::newRow("tuning")
            << "{maxTrialCount: 3, studySpec: {metrics: [{metricId: a, goal: MAXIMIZE}]}, trialJobSpec: {" + pools
                   + "}}"
            << "ai hp-tuning-jobs create --display-name j --max-trial-count 5 --algorithm random-search "
               "--service-account a@p.iam.gserviceaccount.com";
    }

    void flagsAreLaidOverTheConfig()
    {
        QFETCH(QString, config);
        QFETCH(QString, command);
        const QTemporaryDir folder;
        writeFile(folder.filePath("c.yaml"), config);
        const QString script =
            "R=us-central1\ngcloud --project demo-project " + command.replace(" j ", " j --config c.yaml --region $R ");
        const Finished sent = runScript("bash", script, folder.path());
        QVERIFY2(sent.status == 0, qPrintable(sent.errors));
        COMPARE_TEXT(differenceFrom(openJob(script.toUtf8(), testRegistry(), folder.path()).value().job), QString());
    }
};

REGISTER_SUITE(GcloudMergeTest)

} // namespace tw::test

#include "GcloudMergeTest.moc"
