#include "models/code/Packing.h"
#include "models/diagnose/Explain.h"
#include "models/formats/Json.h"
#include "tests/support/HealthyProject.h"
#include "tests/support/Process.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QFile>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace tw::test {

class CommandLineTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    Finished cli(const QString& arguments, const QString& input = {}) const
    {
        QProcessEnvironment environment;
        environment.insert(isWindows ? "LOCALAPPDATA" : "XDG_CONFIG_HOME", m_folder.filePath("config"));
        return run({CLI_PATH, arguments.split(' ', Qt::SkipEmptyParts), m_folder.path(), input.toUtf8(), environment});
    }
    static Tree json(const Finished& result) { return readJson(result.output).value().tree; }

private slots:
    void initTestCase()
    {
        writeFile(m_folder.filePath("good.yaml"), guideExampleYaml());
        writeFile(m_folder.filePath("mixed.yaml"),
                  guideExampleYaml().replace("workerType: n1-highcpu-16", "workerType: complex_model_m"));
        writeFile(m_folder.filePath("broken.yaml"), "a: 1\n  b: 2\n");
        writeFile(m_folder.filePath("t4.yaml"),
                  "workerPoolSpecs:\n- replicaCount: 1\n  machineSpec:\n    machineType: n1-standard-4\n"
                  "    acceleratorType: NVIDIA_TESLA_T4\n    acceleratorCount: 1\n");
    }

    void anExportDoesNotReplaceAJobFile()
    {
        QCOMPARE(cli("export t4.yaml --as job -o kept.yaml").status, 0);
        const QString kept = fileText(m_folder.filePath("kept.yaml"));
        QCOMPARE(cli("export kept.yaml --as json -o kept.yaml").status, 2);
        QCOMPARE(fileText(m_folder.filePath("kept.yaml")), kept);
    }

    void exitStatus_data()
    {
        QTest::addColumn<int>("status");
        const std::pair<const char*, int> calls[]{{"check good.yaml", 0},
                                                  {"check mixed.yaml", 1},
                                                  {"check mixed.yaml broken.yaml good.yaml", 2},
                                                  {"check missing.yaml", 2},
                                                  {"check .", 2},
                                                  {"check /dev/zero", 2},
                                                  {"check good.yaml --framework xgboost", 1},
                                                  {"check good.yaml --framework caffe", 2},
                                                  {"check good.yaml --bogus", 2},
                                                  {"check", 2},
                                                  {"", 2},
                                                  {"frobnicate good.yaml", 2},
                                                  {"export good.yaml", 2},
                                                  {"export good.yaml --as gcloud", 0},
                                                  {"export mixed.yaml --as yaml", 1},
                                                  {"export mixed.yaml --as yaml --force", 0},
                                                  {"export mixed.yaml --as job", 0},
                                                  {"export good.yaml --as yaml -o no/such/folder", 2},
                                                  {"cost good.yaml", 0},
                                                  {"cost mixed.yaml", 1},
                                                  {"cost broken.yaml", 2},
                                                  {"--help", 0},
                                                  {"--version", 0}};
        for (const auto& [call, status] : calls)
            QTest::addRow("%s ", call) << status;
    }

    void exitStatus()
    {
        const Finished result = cli(QTest::currentDataTag());
        QTEST(result.status, "status");
        QVERIFY(!(result.output + result.errors).isEmpty());
    }

    void checkPrintsALineForEachFindingOfEveryFile()
    {
        const QString output = cli("check broken.yaml mixed.yaml").output;
        VERIFY_CONTAINS(output,
                        QRegularExpression(R"(^broken\.yaml:2: error: This is not valid YAML.* \[unreadable\]\n)"));
        VERIFY_CONTAINS(output, QRegularExpression(
                                    R"(\nmixed\.yaml:4: error: complex_model_m is a legacy .* \[machine-mixing\]\n)"));
        VERIFY_CONTAINS(output, "\nmixed.yaml: todo: Enter a name for the job. [name-missing]\n");
    }

    void aTrainingScriptIsPointedToInspect()
    {
        writeFile(m_folder.filePath("train.py"), "import torch\nprint(torch.rand(1))\n");
        VERIFY_CONTAINS(cli("check train.py").output, "If this is your training script");
        QVERIFY(!cli("check broken.yaml").output.contains("training script"));
    }

    void checkAsJson()
    {
        const Tree file =
            json(cli("check - --json",
                     fileText(m_folder.filePath("t4.yaml")).replace("acceleratorCount: 1", "acceleratorCount: 3")))
                .at("files[0]");
        QCOMPARE(file["path"].text() + file["service"].text(), "-vertex");
        QVERIFY2(
            file.at("findings[0]")
                == treeFrom(
                    R"({rule: accelerator-count, severity: error, field: 'jobSpec.workerPoolSpecs[0].machineSpec.acceleratorCount', line: 6,
            message: 'n1-standard-4 supports 1, 2 or 4 × T4, not 3.', fixes: [{title: Use 4 per machine}, {title: Use 2 per machine}]})"),
            qPrintable(writeJson(file)));
        QVERIFY(file.at("findings[1]").has("line") && file.at("findings[1].line").isNull()
                && file.at("findings[1].field").isNull());
    }

    void withErrorsExportWritesNothing()
    {
        QCOMPARE(cli("export mixed.yaml --as json").output, QString());
        cli("export mixed.yaml --as json -o out.json");
        QVERIFY(!QFile::exists(m_folder.filePath("out.json")));
    }

    void powerShellIsTheWindowsExport()
    {
        COMPARE_TEXT(cli("export - --as powershell", exported(vertexJob(), ExportKind::JobFile)).output,
                     exported(vertexJob(), ExportKind::PowerShell));
    }

    void whatGcloudCannotSendIsRefused()
    {
        const Finished result =
            cli("export - --as command",
                exported(vertexPools({"diskSpec: {bootDiskSizeGb: 200}", "", "replicaCount: 1"}), ExportKind::JobFile));
        QCOMPARE(result.status, 1);
        QCOMPARE(result.output, QString());
        VERIFY_CONTAINS(result.errors, "diskSpec.bootDiskSizeGb. The Python export can send it.");
    }

    void flagsWinOverTheFile()
    {
        const Tree body = json(cli("export good.yaml --as json --name run --region us-east1 --module t.task --package "
                                   "gs://bkt/a.whl --package gs://bkt/b.whl --job-dir gs://bkt/out"));
        Tree expected = treeFrom("{jobId: run, trainingInput: {region: us-east1, pythonModule: t.task, packageUris: "
                                 "['gs://bkt/a.whl', 'gs://bkt/b.whl'], jobDir: 'gs://bkt/out'}}");
        expected.merge(treeFrom(guideExampleYaml()));
        QVERIFY2(body == expected, qPrintable(writeJson(body)));

        const QString pool = "jobSpec.workerPoolSpecs[0].";
        QCOMPARE(json(cli("export t4.yaml --as json --image gcr.io/p/i")).at(pool + "containerSpec.imageUri").text(),
                 "gcr.io/p/i");
        QCOMPARE(json(cli("export t4.yaml --as json --image gcr.io/p/i --module m"))
                     .at(pool + "pythonPackageSpec.executorImageUri")
                     .text(),
                 "gcr.io/p/i");
    }

    void flagsReachRolesWithArgumentsOfTheirOwn()
    {
        const QString pool =
            "- {machineSpec: {machineType: e2-standard-8}, replicaCount: 1, containerSpec: {args: [%1]}}\n";
        QCOMPARE(cli("check -", pool.arg("a") + pool.arg("b")).status, 0);
        const Tree body = json(cli("export - --as json --image gcr.io/p/i", pool.arg("a") + pool.arg("b")));
        QVERIFY(body.at("jobSpec.workerPoolSpecs[1].containerSpec") == treeFrom("{imageUri: gcr.io/p/i, args: [b]}"));
    }

    void sizeRanksClusters()
    {
        const Tree first = json(cli("size --model Llama-3.1-70B --method full --to tione --json")).at("options[0]");
        QCOMPARE(first["basis"].text() + first["gpus"].text() + '/' + first["nodes"].text(), "vendor16/2");
        QVERIFY(first.has("usd_per_hour") && first["usd_per_hour"].isNull());
        const Finished none = cli("size --model 405B --method full --batch 4096 --json");
        QCOMPARE(none.status, 1);
        QVERIFY(json(none)["options"].isList() && json(none)["options"].isEmpty());
        QCOMPARE(cli("size --model GPT --method lora").status, 2);
        QCOMPARE(cli("size --model 7B --method lora --batch 0").status, 2);
    }

    void sizeWritesAWholeJob()
    {
        const QTemporaryDir place;
        const QString data = writeFile(place.filePath("mine.jsonl"), "{\"text\": \"a\"}\n{\n");
        const QString job = place.filePath("job.yaml");
        const QString size = QString("size --model Qwen2.5-7B --method qlora --gpus 2 --json --project demo-project "
                                     "--job-dir gs://demo-bucket/out --arg=--epochs=1 --data %1 -o %2")
                                 .arg(data, job);
        const Finished refused = cli(size);
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.errors, "mine.jsonl:2: ");
        QVERIFY(!QFileInfo::exists(job));

        writeFile(data, "{\"text\": \"a\"}\n");
        QCOMPARE(json(cli(size)).at("options[0].gpus").text(), "2");
        QCOMPARE(cli("check " + job).status, 0);
        const QString request = cli("export --as json " + job).output;
        for (const char* part : {"pytorch/pytorch", "--torchrun", "Qwen/Qwen2.5-7B-Instruct", "qlora", "--epochs=1"})
            VERIFY_CONTAINS(request, part);
        VERIFY_CONTAINS(cli(size).errors, "--force");
        VERIFY_CONTAINS(cli(size + " --force --model 13B").errors, "--weights");
        VERIFY_CONTAINS(cli(size + " --force --weights ./gone").errors, "--weights");
        VERIFY_CONTAINS(cli("size --model Qwen3-8B --data gone.jsonl -o new.yaml").errors,
                        "gone.jsonl: The file is missing");
        VERIFY_CONTAINS(cli(size + " --force --method full").errors, "your own code");

        writeFile(data, "[]");
        QCOMPARE(cli("check " + job).status, 1);
    }

    void exportMovesButSparesItsInput()
    {
        const QString script = "gcloud ai-platform jobs submit training j --scale-tier basic-gpu";
        writeFile(m_folder.filePath("run.sh"), script);
        const Finished moved = cli("export run.sh --as json --to vertex");
        QCOMPARE(json(moved).at("jobSpec.workerPoolSpecs[0].machineSpec.acceleratorType").text(), "NVIDIA_TESLA_T4");
        VERIFY_CONTAINS(moved.errors, "Machine (changed)");
        QCOMPARE(cli("export run.sh --as yaml --force -o run.sh").status, 2);
        QCOMPARE(fileText(m_folder.filePath("run.sh")), script);
    }

    void aScriptAndAFrameworkAreEnough()
    {
        writeFile(m_folder.filePath("train.py"), "pass");
        const Tree spec =
            json(cli("export t4.yaml --as json --framework pytorch --package train.py --job-dir gs://bkt/out"))
                .at("jobSpec.workerPoolSpecs[0].pythonPackageSpec");
        QVERIFY(spec
                == treeFrom("{executorImageUri: 'us-docker.pkg.dev/vertex-ai/training/pytorch-gpu.2-4.py310:latest', "
                            "packageUris: ['gs://bkt/out/code/"
                            + packCode({m_folder.filePath("train.py"), true}, false)->facts.hash
                            + "/train.tar.gz'], pythonModule: train}"));
    }

    void theYamlNamesItsOwnFile()
    {
        QCOMPARE(cli("export t4.yaml --as yaml --name a --region us-east1 -o mine.yaml").output, QString());
        QCOMPARE(fileText(m_folder.filePath("mine.yaml")).section('\n', 0, 0),
                 "# gcloud ai custom-jobs create --region=us-east1 --display-name=a --config=mine.yaml");
    }

    void cost()
    {
        const Tree cost = json(cli("cost t4.yaml --json"));
        QCOMPARE(cost["usd_per_hour"].text(), "0.64777965");
        QVERIFY(cost["roles"]
                == treeFrom("[{role: master, count: 1, machine: n1-standard-4, usd_per_hour: 0.64777965}]"));
        VERIFY_CONTAINS(
            cli("cost t4.yaml").output,
            "$0.6478\nList prices for us-central1 as of 2026-10-13. The job has no region, so us-central1 is assumed.");
        const Tree unknown =
            json(cli("cost - --json", "trainingInput: {scaleTier: CUSTOM, masterType: e2-standard-4}"));
        QVERIFY(unknown.has("usd_per_hour") && unknown["usd_per_hour"].isNull());
    }

    void preflight()
    {
        FakeCloud cloud;
        setUpHealthyProject(cloud);
        Launch launch{CLI_PATH,
                      {"preflight", "-", "--json"},
                      {},
                      exported(preflightJob(), ExportKind::Json).toUtf8(),
                      cloud.confinedEnvironment()};
        launch.environment.insert("CLOUDSDK_CORE_PROJECT", "demo-project");
        launch.environment.insert("CLOUDSDK_AI_REGION", "us-central1");
        const Finished healthy = run(launch);
        QCOMPARE(healthy.status, 0);
        QVERIFY(json(healthy).at("checks[0]")
                == treeFrom("{check: project, status: passed, message: demo-project exists., remedy: null}"));
        VERIFY_LACKS(healthy.output + healthy.errors, "not-a-token");

        cloud.scripted[t4QuotaPath] = {googleError(403, "No.")};
        QCOMPARE(run(launch).status, 0);
        cloud.scripted["/v1/projects/demo-project:testIamPermissions"] = {{200, "{}"}};
        QCOMPARE(run(launch).status, 1);
        for (QList<Reply>& replies : cloud.scripted)
            replies = {googleError(401, "Expired")};
        QCOMPARE(run(launch).status, 3);
        launch.environment.remove("CLOUDSDK_AUTH_ACCESS_TOKEN");
        const Finished signedOut = run(launch);
        QCOMPARE(signedOut.status, 3);
        VERIFY_CONTAINS(signedOut.output, "gcloud auth login");
    }

    void explain()
    {
        const Tree cause = json(cli("explain - --json", "step 1\nOSError: No space left on device\n")).at("causes[0]");
        QCOMPARE(cause.keys(), QStringList({"cause", "evidence", "advice"}));
        QCOMPARE(cause["cause"].text() + ": " + cause["evidence"].text(),
                 "disk-full: OSError: No space left on device");
        VERIFY_CONTAINS(cli("explain -", "FATAL odd").output,
                        "No known cause found for this error.\n\nFirst error:\n  > FATAL odd");
        QCOMPARE(cli("explain missing.log").status, 2);
    }

    void aBrokenCatalogInTheConfigFolderIsReported()
    {
        QFile catalog(writeFile(m_folder.filePath("config/trainwright/catalog.json"), "{"));
        const Finished result = cli("cost t4.yaml --json");
        catalog.remove();
        VERIFY_CONTAINS(result.errors, "catalog.json:1: This is not valid JSON");
        QCOMPARE(json(result)["usd_per_hour"].text(), "0.64777965");
    }

    void anExportDoesNotReplaceTheConfigThatTheScriptReads()
    {
        const QTemporaryDir folder;
        const QString config =
            "# Ours.\nworkerPoolSpecs: [{machineSpec: {machineType: n1-standard-8}, replicaCount: 1}]\n";
        writeFile(folder.filePath("config.yaml"), config);
        writeFile(folder.filePath("run.sh"), "gcloud ai custom-jobs create --region=us-central1 --config=config.yaml");
        const QStringList words{"export", "run.sh", "--as", "yaml", "-o", "./config.yaml"};
        QCOMPARE(run({CLI_PATH, words, folder.path()}).status, 2);
        QCOMPARE(fileText(folder.filePath("config.yaml")), config);
        QCOMPARE(run({CLI_PATH, words + QStringList{"--force"}, folder.path()}).status, 0);
    }
};

REGISTER_SUITE(CommandLineTest)

} // namespace tw::test

#include "CommandLineTest.moc"
