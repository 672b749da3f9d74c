#include "tests/app/ExportCases.h"

#include "models/edit/Edits.h"
#include "tests/support/JobGenerator.h"

#include <QTest>

namespace tw::test {
namespace {

void addCase(const QString& name, const Job& job, bool sendable = true)
{
    QTest::newRow(qPrintable(job.service + ": " + name)) << job << sendable;
}

Job withArguments(Job job, const QStringList& args)
{
    job.code.args = args;
    return job;
}

void addAiPlatformCases()
{
    const QString image = "masterConfig: {imageUri: 'gcr.io/demo-project/t:v1'}, ";
    Job guide = aiPlatformJob();
    guide.pools = jobFrom(guideExampleYaml()).pools;
    addCase("the guide's cluster", guide);
    addCase("every flag",
            aiPlatformJob("masterConfig: {acceleratorConfig: {type: NVIDIA_TESLA_T4, count: 2}}, workerType: "
                          "n1-standard-8, workerCount: 3, "
                          "workerConfig: {acceleratorConfig: {type: NVIDIA_TESLA_V100, count: 1}}, "
                          "parameterServerType: n1-highmem-8, parameterServerCount: 2, "
                          "packageUris: ['gs://demo-bucket/a,b.whl', 'gs://demo-bucket/c d.whl'], jobDir: "
                          "'gs://demo-bucket/out/', runtimeVersion: '2.10', "
                          "serviceAccount: a@demo-project.iam.gserviceaccount.com, enableWebAccess: true, "
                          "encryptionConfig: {kmsKeyName: projects/p/locations/us-central1/keyRings/r/cryptoKeys/k}",
                          "labels: {été: 日本語, empty: '', 'yes': '010'}"));
    addCase("legacy types",
            aiPlatformJob("masterType: standard_p100, parameterServerType: large_model, parameterServerCount: 1"));
    addCase("TPU v3",
            aiPlatformJob(
                "workerType: cloud_tpu, workerCount: 1, workerConfig: {acceleratorConfig: {type: TPU_V3, count: 8}}"));
    addCase("TPU with a container",
            aiPlatformJob(
                image
                + "masterType: standard, workerType: cloud_tpu, workerCount: 1, workerConfig: {tpuTfVersion: '2.11'}"));
    addCase("a bare bucket and a count of zero", aiPlatformJob("jobDir: 'gs://demo-bucket', workerCount: 0"));
    addCase("awkward arguments as flags",
            withArguments(aiPlatformJob(),
                          awkwardTexts() + QStringList{"", "a", "a", "--project=other", "--region", "--format=json"}));
    addCase(
        "awkward arguments in a config",
        withArguments(
            aiPlatformJob(
                "scheduling: {maxRunningTime: 3600s}, enableWebAccess: true, network: projects/1/global/networks/n"),
            awkwardTexts()));
    addCase("arguments that gcloud takes for its own",
            withArguments(aiPlatformJob(), {"--flags-file=x", "--help", "--", "--configuration=y"}));
    addCase("a container command on every role",
            with(aiPlatformJob(image + "workerType: n1-standard-4, workerCount: 2"), [](Job& job) {
                job.code.command = {"bash", "-c"};
                job.code.args = {"echo $RANK"};
            }));
    addCase(
        "tuning and a disk",
        aiPlatformJob(
            "masterConfig: {diskConfig: {bootDiskType: pd-standard, bootDiskSizeGb: 200}}, "
            "hyperparameters: {goal: MINIMIZE, maxTrials: 4, "
            "params: [{parameterName: lr, type: DOUBLE, minValue: 1e-7, maxValue: 0.1}, "
            "{parameterName: size, type: CATEGORICAL, categoricalValues: [16, 32]}], enableTrialEarlyStopping: 'true'}",
            "labels: {team: vision}"));
}

void addVertexCases()
{
    const QString one = "replicaCount: 1";
    const QString t4 = "machineSpec: {acceleratorType: NVIDIA_TESLA_T4, acceleratorCount: 2}";
    const QString flagsOnly = "scheduling: null, baseOutputDirectory: null";
    const QString python =
        "pythonPackageSpec: {executorImageUri: 'us-docker.pkg.dev/vertex-ai/training/tf-cpu.2-17.py310:latest', "
        "packageUris: ['gs://demo-bucket/a,b.whl', 'gs://demo-bucket/c.whl'], pythonModule: trainer.task}";
    addCase("every role as flags",
            vertexPools({t4, t4 + ", replicaCount: 3", one, one},
                        flagsOnly
                            + ", serviceAccount: a@b.c, network: projects/1/global/networks/n, enableWebAccess: true"));
    addCase("every role in a config",
            vertexPools({python, python, python + ", diskSpec: {bootDiskSizeGb: 500}", python},
                        "scheduling: {strategy: SPOT}"));
    addCase("awkward arguments as flags", withArguments(vertexJob(python, flagsOnly), awkwardTexts() << ""));
    addCase("awkward arguments in a config", with(withArguments(vertexJob(), awkwardTexts()), [](Job& job) {
                for (const QString& text : awkwardTexts())
                    job.code.env.append({QString("V%1").arg(job.code.env.size()), text});
            }));
    addCase("repeated arguments", withArguments(vertexJob({}, flagsOnly), {"--a", "1", "--b", "1"}));
    addCase("a command as flags",
            vertexJob("containerSpec: {command: [bash, -c, 'a, b | c'], args: ['^x']}", flagsOnly));
    addCase("an awkward name", with(vertexJob({}, {},
                                              "labels: {été: '', a_b: c}, encryptionSpec: {kmsKeyName: "
                                              "projects/p/locations/us-central1/keyRings/r/cryptoKeys/k}"),
                                    [](Job& job) {
                                        job.run.name =
                                            QString("-it's \"a\", $(touch pwned)!\nserviceAccount: x@y.z\r日本語")
                                            + QChar(0x2028) + "network: n" + QChar(0x85);
                                    }));
    addCase("a gap", vertexPools({t4, "", one}));
    addCase("two gaps, with Python code",
            withArguments(vertexPools({python, "", "", python}, flagsOnly), {"a,b", "c d"}));
    addCase("a gap and a disk", vertexPools({"diskSpec: {bootDiskSizeGb: 200}", "", one}), false);
    addCase("a gap and a variable",
            with(vertexPools({one, "", one}),
                 [](Job& job) {
                     job.code.env = {{"A", "b"}};
                 }),
            false);
    addCase("a gap and a repeated argument", withArguments(vertexPools({one, "", one}), {"1", "1"}), false);
    addCase("a TPU slice", vertexJob("machineSpec: {machineType: ct6e-standard-4t, tpuTopology: 4x4}"));
    addCase("a GPU that the flags lack",
            vertexJob(
                "machineSpec: {machineType: g4-standard-48, acceleratorType: NVIDIA_RTX_PRO_6000, acceleratorCount: 1}",
                flagsOnly));
    addCase("a reservation and next year's field",
            vertexJob("machineSpec: {reservationAffinity: {reservationAffinityType: ANY_RESERVATION}}",
                      "nextYear: {list: [a, b], flag: true}"));
    addCase("the launcher", with(vertexPools({t4 + ", " + python, t4 + ", " + python}),
                                 [](Job& job) { job.wizard = {.framework = Framework::PyTorch, .launcher = true}; }));
    addCase("tuning", with(vertexJob({}, {}, "labels: {a: b}"), [](Job& job) {
                job.tuning = {8,
                              {},
                              treeFrom("studySpec: {metrics: [{metricId: loss, goal: MINIMIZE}], parameters: "
                                       "[{parameterId: lr, doubleValueSpec: {minValue: 1e-7, maxValue: 0.1}}]}")};
            }));
}

} // namespace

void addExportCases()
{
    QTest::addColumn<Job>("job");
    QTest::addColumn<bool>("sendable");
    for (const Job& base : {aiPlatformJob(), vertexJob()}) {
        for (const QString& tier : testRegistry().service(base).catalog().tiers.ids())
            addCase(tier, with(base, [&tier](Job& job) { chooseTier(job, tier, testRegistry()); }));
    }
    addAiPlatformCases();
    addVertexCases();
}

Tree comparable(const Tree& body)
{
    if (body.kind() == Tree::Kind::Number)
        return Tree::string(QString::number(body.numberText().toDouble(), 'g', 15));
    Tree result = body.isMap() ? Tree::map() : body.isList() ? Tree::list() : body;
    for (qsizetype i = 0; i < body.size(); ++i) {
        const Tree value = comparable(body.items()[i]);
        const QString key = body.keys().value(i);
        if (body.isList())
            result.append(value);
        else if (!(key == "enableWebAccess" && !value.isTrue())
                 && !(key == "parallelTrialCount" && value.text() == "1"))
            result.append(key, value);
    }
    return result;
}

} // namespace tw::test
