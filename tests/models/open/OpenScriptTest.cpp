
#include "models/code/Packing.h"
#include "models/edit/FillIn.h"
#include "models/export/Resolve.h"
#include "models/formats/Json.h"
#include "tests/support/JobGenerator.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"

#include <QStringConverter>
#include <QTemporaryDir>

namespace tw::test {

class OpenScriptTest : public QObject {
    Q_OBJECT

    static QString written(const QString& name) { return fileText(SOURCE_DIR "/tests/data/written/" + name); }

    /// "rule:line" for each finding about the text, or the refusal.
    static QString remarksOn(const QString& text, const QString& folder = {})
    {
        const Result<OpenedJob> opened = openJob(text.toUtf8(), testRegistry(), folder);
        if (!opened)
            return QString("%1: %2").arg(opened.error().line).arg(opened.error().message);
        QStringList remarks;
        for (const Finding& finding : opened->withOthersTold().findings)
            remarks.append(finding.rule + ':' + QString::number(finding.line));
        return remarks.join(' ');
    }

    static QStringList blankNames(const Job& job)
    {
        QStringList names;
        for (const PlaceholderGroup& blank : blanksOf(job))
            names.append(blank.name);
        return names;
    }

private slots:
    void aScriptsVariablesAndConfigAreRead()
    {
        Job job = jobFrom(written("legacy.sh"));
        QCOMPARE(remarksOn(written("legacy.sh")), QString());
        QCOMPARE(blankNames(job), QStringList({"N", "EPOCHS", "$(date +%Y%m%d)"}));
        QCOMPARE(blanksOf(job)[1].suggestion, "3");
        QCOMPARE(rulesAt(job, Severity::Error), QStringList());
        fillIn(job, {{"N", "2"}, {"EPOCHS", "5"}, {"$(date +%Y%m%d)", "1"}});
        QCOMPARE(blankNames(job), QStringList());
        COMPARE_TEXT(exported(job, ExportKind::Json),
                     exported(jobFrom(R"({jobId: mnist_1, trainingInput: {scaleTier: CUSTOM, masterType: n1-standard-4,
            workerType: n1-standard-4, workerCount: 2, masterConfig: {acceleratorConfig: {type: NVIDIA_TESLA_T4, count: 1}}, region: us-central1,
            jobDir: 'gs://demo-bucket/out', packageUris: ['gs://demo-bucket/t.tar.gz'], pythonModule: trainer.task, runtimeVersion: '2.10',
            pythonVersion: '3.7', args: [--lr, '0.1', --epochs=5, --rank=$RANK, --job-dir, ./tmp]}})"),
                              ExportKind::Json));
    }

    void everyShellGivesTheSameJob()
    {
        for (const char* name : {"vertex.ps1", "vertex.cmd", "notebook.txt"}) {
            Job job = jobFrom(written(name));
            QCOMPARE(blankNames(job), QStringList{"B"});
            fillIn(job, {{"B", "2"}});
            QCOMPARE(job.run.region, "us-central1");
            COMPARE_TEXT(exported(job, ExportKind::Json),
                         exported(jobFrom("{displayName: my run, workerPoolSpecs: {replicaCount: 1, machineSpec: "
                                          "{machineType: n1-standard-4}, "
                                          "containerSpec: {imageUri: gcr.io/p/i, args: [--a=1, --b=2]}}}"),
                                  ExportKind::Json));
        }
    }

    void pythonIsWorkedOutAsFarAsItCanBe()
    {
        const Job job = jobFrom(written("vertex.py"));
        QCOMPARE(job.run, RunSettings({.name = "run-6", .project = "demo-project", .region = "us-central1"}));
        QCOMPARE(job.pools.size(), 2);
        QCOMPARE(job.pool(Role::Evaluator)->hardware, Hardware({"n1-standard-4", "NVIDIA_TESLA_T4", 1}));
        QCOMPARE(job.code.image, "gcr.io/demo-project/trainer");
        QCOMPARE(job.code.args,
                 QStringList({"--epochs=3", "--out=gs://{bucket}/m", "--lr={cfg.lr}", "--name={epoch}"}));
        QCOMPARE(blankNames(job), QStringList({"BUCKET", "{cfg.lr}"}));
    }

    void slipsAreToldWithTheirLine_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("remarks");
        const QString submit = "gcloud ai-platform jobs submit training j";
        const auto row = [](const char* name, const QString& text, const QString& remarks) {
            QTest::newRow(name) << text << remarks;
        };
        row("flattened", submit + " \\\n --module-name m \\ --region r \\ \n-- \\\n --a",
            "mended-slip:2 mended-slip:2");
        row("comment inside", submit + " \\\n # --scale-tier basic \\\n --region r", "mended-slip:3");
        row("prompt", "me@pc:~$ sudo /opt/gcloud --project p ai-platform jobs submit training j --region r", "");
        row("captured", "ID=$(" + submit + " --region r --format='value(name)')", "");
        row("curly", submit + " –region “r”", "mended-text:1");
        row("unknown flag", submit + " --region r \\\n --colour red", "unread-flag:2");
        row("no config", submit + " --region r --config /etc/passwd", "config-missing:1");
        row("two jobs", submit + " --region r\n" + submit, "unread-flag:2");
        row("page", "Try:\n```yaml\ntrainingInput: {region: r}\n```\nthen\n```\n" + submit + " --config c.yaml\n```",
            "mended-text:6");
        row("missing comma",
            "t = {'scaleTier': 'BASIC',\n 'pythonModule': 'm'\n 'region': 'r'}\nj = {'jobId': name, 'trainingInput': "
            "t}",
            "mended-slip:2");
        row("bare dict", "{'trainingInput': {'region': 'r', 'masterConfig': config, 'jobDir': None}}", "unread-part:1");
        row("JSON with comments", "{\"trainingInput\": { // why\n \"region\": \"r\",}}", "");
        row("no-break spaces", "trainingInput:\n\u00a0\u00a0region:\u00a0‘r’", "mended-text:2");
        row("tabs", "trainingInput:\n\tregion: r", "mended-text:2");
        row("no wrapper", "scaleTier: basic_gpu\nregion: r", "gcloud-shape:1 other-spelling:1");
        row("top key", "# a\ntrainingInputs: {region: r}", "mended-slip:2");
    }

    void slipsAreToldWithTheirLine()
    {
        QFETCH(QString, text);
        QFETCH(QString, remarks);
        QCOMPARE(remarksOn(text), remarks);
        QCOMPARE(jobFrom(text).run.region, "r");
    }

    void brokenScriptsNameCauseAndLine()
    {
        QCOMPARE(remarksOn("A=1\ngcloud ai custom-jobs create --args='a"), "2: A “'” is never closed.");
        QCOMPARE(remarksOn("cat > c <<EOF\na: 1\ngcloud ai custom-jobs create"),
                 "1: The here-document is missing its closing EOF.");
        QCOMPARE(remarksOn("import a\nb = {'scaleTier': [\n"), "2: A “[” is never closed.");
        VERIFY_CONTAINS(remarksOn("A=12345678\n" + QString("A=$A$A\n").repeated(40) + "gcloud ai custom-jobs create"),
                        "larger than 5 MB");
        VERIFY_CONTAINS(remarksOn("a = [1]\n" + QString("a = [a, a]\n").repeated(40)), "more than 200,000 values");
        VERIFY_CONTAINS(remarksOn("a: &a " + QString(100'000, 'x') + "\nb: [" + QString("*a, ").repeated(100) + ']'),
                        "larger than 5 MB");
    }

    void onlyARegularFileBesideTheScriptIsRead()
    {
        SKIP_ON_WINDOWS("It needs symbolic links.");
        const QTemporaryDir home;
        const QString folder = home.filePath("in");
        const QString command =
            "touch " + home.filePath("ran") + "\ngcloud ai-platform jobs submit training $(touch ran) --config ";
        writeFile(folder + "/c.yaml", "trainingInput: {masterType: standard}");
        writeFile(folder + "/bad.yaml", "a: 1\n b: 2");
        QVERIFY(QFile::link(writeFile(home.filePath("out.yaml"), "trainingInput: {}"), folder + "/link.yaml"));
        QCOMPARE(openJob((command + "$DIR/c.yaml").toUtf8(), testRegistry(), folder)->job.pools.at(0).hardware.machine,
                 "standard");
        for (const char* name : {"../out.yaml", "link.yaml", "/dev/zero", "."})
            QCOMPARE(remarksOn(command + name, folder), "config-missing:2");
        VERIFY_CONTAINS(remarksOn(command + "bad.yaml", folder), "2: bad.yaml:2: This is not valid YAML");
        QVERIFY(!QFile::exists(home.filePath("ran")) && !QFile::exists("ran"));
    }

    void theContainersOwnVariablesStay()
    {
        Job job = vertexJob("containerSpec: {command: [bash, -c], env: [{name: SET, value: a}], args: ['OUT=1; run "
                            "$OUT $CONDA_DIR gs://$SET gs://$BUCKET/a gs://<bucket>/b $BUCKET_2']}");
        QCOMPARE(blankNames(job), QStringList{"BUCKET"});
        fillIn(job, {{"BUCKET", "gs://b1"}});
        QCOMPARE(job.code.args, QStringList{"OUT=1; run $OUT $CONDA_DIR gs://$SET gs://b1/a gs://b1/b $BUCKET_2"});
        QCOMPARE(blankNames(vertexJob("containerSpec: {args: [--a=$DATA, $AIP_MODEL_DIR, $(OTHER)]}")),
                 QStringList{"DATA"});
    }

    void ourOwnExportsReopenToTheSameRequest()
    {
        JobGenerator jobs(11, JobGenerator::Services::Google); // tccli's commands are not opened.
        int reopened = 0;
        for (int i = 0; i < 300; ++i) {
            const Job job = with(jobs.validJob(), [](Job& any) { any.run.project = "demo-project"; });
            const Request request = requestOf(
                withMissingValuesNamed(job, testRegistry().service(job), DefaultProject::NotUsed).job, testRegistry());
            for (const ExportKind kind : {ExportKind::Command, ExportKind::Python}) {
                const QString text = exported(job, kind);
                if (text.isEmpty())
                    continue;
                const Request again = requestOf(jobFrom(text), testRegistry());
                QVERIFY2(again == request, qPrintable(text + writeJson(again.body) + writeJson(request.body)));
                ++reopened;
            }
        }
        QVERIFY(reopened > 500);
    }

    void anUnknownFlagDoesNotCauseARepair()
    {
        const OpenedJob opened = openJob("gcloud ai custom-jobs create --foo=1 --args=--prompt=“你好” "
                                         "--worker-pool-spec=machine-type=n1-standard-4,container-image-uri=i",
                                         testRegistry())
                                     .value();
        QCOMPARE(opened.job.code.args, QStringList{"--prompt=“你好”"});
    }

    void aParkedJobOfAnotherServiceIsRefused()
    {
        const auto opened =
            openJob("trainwright: 2\nservice: vertex\nwizard:\n  parkedServices:\n    ai-platform:\n      service: x\n",
                    testRegistry());
        VERIFY_CONTAINS(opened.error().message, "names another service");
    }
};

REGISTER_SUITE(OpenScriptTest)

} // namespace tw::test

#include "OpenScriptTest.moc"
