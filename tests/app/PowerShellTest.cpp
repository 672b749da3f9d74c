#include "models/formats/PowerShell.h"

#include "models/code/DataInputs.h"
#include "models/formats/Json.h"
#include "models/scripts/ShellReader.h"
#include "tests/app/ExportCases.h"
#include "tests/app/GcloudRun.h"
#include "tests/support/JobGenerator.h"
#include "tests/support/Projects.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QStandardPaths>

namespace tw::test {

class PowerShellTest : public GcloudSuite {
    Q_OBJECT

    /// Runs pwsh with a temporary folder of its own, and fails if the script leaves a file or a folder there.
    Finished runPowerShell(const QString& script, const QString& tools = {}, bool isPasted = false)
    {
        cloud.training.jobs.clear();
        const QTemporaryDir scripts;
        const QTemporaryDir temporary;
        QProcessEnvironment environment = cloud.confinedEnvironment();
        environment.insert("POWERSHELL_TELEMETRY_OPTOUT", "1");
        environment.insert("POWERSHELL_UPDATECHECK", "Off");
        environment.insert("TMPDIR", temporary.path());
        if (!tools.isEmpty())
            environment.insert("PATH", tools + u':' + environment.value("PATH"));
        const QStringList source = isPasted ? QStringList{"-Command", "-"}
                                            : QStringList{"-File", writeFile(scripts.filePath("script.ps1"), script)};
        Finished result =
            run({QStandardPaths::findExecutable("pwsh"), QStringList{"-NoProfile", "-NonInteractive"} + source,
                 temporary.path(), isPasted ? script.toUtf8() : QByteArray(), environment});
        if (!QDir(temporary.path()).isEmpty())
            result = {.errors = "The script left files behind."};
        return result;
    }

    static void addProgram(const QTemporaryDir& tools, const QString& name, const QString& body)
    {
        QFile::setPermissions(writeFile(tools.filePath(name), "#!/bin/bash\n" + body),
                              QFile::ReadOwner | QFile::ExeOwner);
    }

    static QStringList textsToQuote()
    {
        return awkwardTexts() << ""
                              << "it’s ‘so’"
                              << "“$HOME”\n`"
                              << "–dash"
                              << "%PATH%"
                              << "@args"
                              << "-a.b"
                              << "-a:b"
                              << "1kb"
                              << "a;b"
                              << "(1)"
                              << "'@";
    }

private slots:
    void init()
    {
        if (!QStandardPaths::findExecutable("pwsh").isEmpty())
            return;
        markSuiteSkipped();
        QSKIP("pwsh is not on PATH");
    }

    void everyTextSurvivesAsAWord()
    {
        CommandWords words{"printf", R"(%s\001)"};
        for (const QString& text : textsToQuote())
            words.append(text);
        const QString script = writePowerShell({.commands = {{.lines = {words}}}});
        QVERIFY(std::all_of(script.begin(), script.end(), [](QChar c) { return c.unicode() < 128; }));
        QCOMPARE(runPowerShell(script).output.split(QChar(1)), textsToQuote() << QString());
    }

    void onWindowsAWordThatABatchFileWouldRunIsRefused()
    {
        const QString script = writePowerShell({.commands = {{.lines = {{"printf", "C:/R&D/data"}}}}});
        QCOMPARE(runPowerShell(script).output, "C:/R&D/data");
        const Finished onWindows = runPowerShell("$env:OS = 'Windows_NT'\n" + script);
        QVERIFY(onWindows.status != 0 && onWindows.output.isEmpty());
        VERIFY_CONTAINS(onWindows.errors, "Windows would read");
    }

    void gcloudSendsTheRequest_data() { addExportCases(); }

    /// As on Windows: gcloud is a script, PowerShell 5.1 passes the words on, and they may meet a batch file.
    void gcloudSendsTheRequest()
    {
        QFETCH(Job, job);
        QFETCH(bool, sendable);
        const Export command = exportJob(job, ExportKind::PowerShell, testRegistry());
        QCOMPARE(command.refusal.isEmpty(), sendable);
        // gcloud is slow to start, and the other rows differ only in their config.
        if (!sendable || !matchesWhole(".*(awkward.*(flags|name)|every flag|gap|: tuning$).*", QTest::currentDataTag()))
            return;
        const QTemporaryDir tools;
        writeFile(tools.filePath("gcloud.ps1"),
                  "$PSNativeCommandArgumentPassing = 'Legacy'\n"
                  "if ($args -match '[^A-Za-z0-9_@+=:,./-]') { throw 'A batch file could change this: ' + $args }\n& "
                      + powerShellQuote(QStandardPaths::findExecutable("gcloud")) + " $args\nexit $LASTEXITCODE\n");
        const Finished result =
            runPowerShell("if ((Get-Command gcloud).Name -ne 'gcloud.ps1') { exit 9 }\n" + command.text, tools.path());
        QVERIFY2(result.status == 0, qPrintable(result.errors + command.text));
        COMPARE_TEXT(differenceFrom(job), QString());
    }

    void itUploadsAndBuildsWhatBashDoes()
    {
        const Project project(
            {"it's é $x/Dockerfile=FROM python:3.12\nCOPY train.py .\nCMD python train.py", "train.py="});
        const Project data({"my $set é/a b.txt=1"});
        Job job = project.dockerJob(vertexJob(), "it's é $x/Dockerfile");
        addData(job, data.path("my $set é"), {}, "--data");
        testRegistry().code().readAndHash(job);
        cloud.project.emplace();
        // gcloud reads a build's log from a fixed host, which is out of reach here.
        const Finished result =
            runPowerShell(exported(job, ExportKind::PowerShell).replace("builds submit", "builds submit --async"));
        cloud.project.reset();
        QVERIFY2(result.status == 0, qPrintable(result.errors.right(900)));
        COMPARE_TEXT(differenceFrom(job), QString());
        QCOMPARE(cloud.builds.builds.size(), 1);
        QCOMPARE(cloud.training.jobs.first().body.at("jobSpec.workerPoolSpecs[0].containerSpec.imageUri").text(),
                 cloud.builds.builds.first().image());
        QCOMPARE(cloud.storage.objects.value(dataAddress(job, job.wizard.data.first()) + "/a b.txt"), "1");
        QVERIFY(cloud.storage.objects.contains("gs://demo-bucket/out/code/"
                                               + testRegistry().code().factsOf(job).first().hash + ".zip"));
    }

    void whatExistsIsNotBuiltAgain_data()
    {
        QTest::addColumn<bool>("exists");
        QTest::newRow("it exists") << true;
        QTest::newRow("it is missing") << false;
    }

    /// The Python export is here too, with no shell on its PATH, since it shares these steps.
    void whatExistsIsNotBuiltAgain()
    {
        QFETCH(bool, exists);
        const Project project({"Dockerfile=FROM python:3.12\nCMD python train.py", "train.py="});
        const Job job = project.dockerJob(vertexJob(), "Dockerfile");
        testRegistry().code().readAndHash(job);
        const QString image =
            requestOf(job, testRegistry()).body.at("jobSpec.workerPoolSpecs[0].containerSpec.imageUri").text();
        const QTemporaryDir tools;
        addProgram(tools, "gcloud",
                   QString("case $3 in describe | list) %1 ;; *) echo ran $1 $2 ;; esac")
                       .arg(exists ? "echo " + image : "exit 1"));
        const QString steps =
            exists ? "ran storage cp\n" : "ran storage cp\nran artifacts repositories\nran builds submit\n";
        VERIFY_CONTAINS(runPowerShell(exported(job, ExportKind::PowerShell), tools.path()).output,
                        steps + "ran ai custom-jobs\n");

        writeFile(tools.filePath("submit.py"), exported(job, ExportKind::Python));
        QProcessEnvironment environment;
        environment.insert("PATH", tools.path());
        const Finished python =
            run({systemPython(), {"-c", "import submit; submit.upload()"}, tools.path(), {}, environment});
        QVERIFY2(python.status == 0 && python.output.endsWith(steps), qPrintable(python.output + python.errors));
    }

    void itStopsAtTheFirstFailure()
    {
        const Project project({"train.py=1"});
        testRegistry().code().readAndHash(project.job());
        const QString command = exported(project.job(), ExportKind::PowerShell);
        project.write({"train.py=2"});
        const QString missing = writePowerShell(
            {.commands = {{.lines = {fixedWords("no-such-program")}}, {.lines = {fixedWords("printf next")}}}});
        for (const auto& [script, message] :
             {std::pair(command, "The code has changed"),
              {missing, "no-such-program"},
              {exported(jobFrom(guideExampleYaml()), ExportKind::PowerShell), "FILL_IN_NAME"}}) {
            const Finished result = runPowerShell(script);
            QCOMPARE(result.status, 1);
            VERIFY_CONTAINS(result.errors, message);
            QCOMPARE(result.output, QString());
            QVERIFY(cloud.training.jobs.isEmpty());
        }
    }

    void aPasteLeavesTheShellAlone()
    {
        const Job job = vertexJob();
        const Finished result =
            runPowerShell("$work = 'mine'\n$ErrorActionPreference = 'Stop'\n" + exported(job, ExportKind::PowerShell)
                              + "\n\"still $work $ErrorActionPreference\"\n",
                          {}, true);
        VERIFY_CONTAINS(result.output + result.errors, "still mine Stop");
        COMPARE_TEXT(differenceFrom(job), QString());
    }

    void tccliGetsTheRequest()
    {
        const QTemporaryDir tools;
        addProgram(tools, "tccli", "echo $1 $2 $4 $6 >&2; cat ${8#file://}");
        Job job = tioneJob();
        job.extras.put("Remark", textsToQuote().join(u' '));
        const Finished sent = runPowerShell(exported(job, ExportKind::PowerShell), tools.path());
        QCOMPARE(sent.errors, "tione CreateTrainingTask 2021-11-11 ap-shanghai\n");
        VERIFY_CONTAINS(sent.output, R"(\ud83d\ude00)");
        QVERIFY(readJson(sent.output)->tree == requestOf(job, testRegistry()).body);
    }

    void weReadTheWordsThatPowerShellPasses()
    {
        QString script = fileText(SOURCE_DIR "/tests/data/written/words.ps1");
        for (const QString& text : textsToQuote())
            script += "gcloud " + powerShellQuote(text) + u'\n';
        const QTemporaryDir tools;
        addProgram(tools, "gcloud", R"(printf '%s\001' gcloud "$@")");
        const Finished real = runPowerShell(script, tools.path());
        QVERIFY2(real.status == 0 && real.errors.isEmpty(), qPrintable(real.errors));

        QString read;
        const ShellReading reading = readShell({{script}}, "gcloud").value();
        for (const ShellReading::Command& command : reading.commands) {
            for (const ShellWord& word : command.words)
                read += word.text + QChar(1);
        }
        QCOMPARE(read.split(QChar(1)), real.output.split(QChar(1)));
    }
};

REGISTER_SUITE(PowerShellTest)

} // namespace tw::test

#include "PowerShellTest.moc"
