#include "app/demo/FakeTione.h"
#include "models/run/History.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QProcess>
#include <QTest>

#include <csignal>

namespace tw::test {

class JobsCommandTest : public QObject {
    Q_OBJECT

    static Finished cli(const FakeCloud& cloud, const QStringList& arguments, const QString& input = {})
    {
        return run({CLI_PATH, arguments, cloud.home(), input.toUtf8(), cloud.confinedEnvironment()});
    }

    static QString submitted(const FakeCloud& cloud)
    {
        return cli(cloud, {"submit", "-", "--yes", "--no-preflight"}, exported(vertexJob(), ExportKind::JobFile))
            .output.section(u'\n', 0, 0);
    }

    static QStringList completionsInBash(const QString& line)
    {
        const QString script =
            R"(. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _trainwright_cli; echo "${COMPREPLY[*]}")";
        const QStringList arguments{"-c", script, SOURCE_DIR "/packaging/linux/trainwright-cli.bash",
                                    "trainwright-cli"};
        return run({"bash", arguments + line.split(u' ')}).output.simplified().split(u' ');
    }

private slots:
    void aScriptTrainsDownloadsSweepsAndTrainsWithTheBest()
    {
        SKIP_ON_WINDOWS("It needs bash.");
        const QTemporaryDir folder;
        const Finished result =
            run({FAKE_CLOUD_PATH,
                 {"bash", SOURCE_DIR "/tests/app/sweep.sh", CLI_PATH, SOURCE_DIR "/resources/examples/first-job"},
                 folder.path()});
        QVERIFY2(result.status == 0, qPrintable(result.errors));
        VERIFY_CONTAINS(result.output, "neurons: 12");
        VERIFY_CONTAINS(result.output, "trials: 4, best: --lr=0.02 --epochs=3");
        VERIFY_CONTAINS(result.output.section("best:", 1), "epoch=3 loss=");
        VERIFY_LACKS(result.errors, "\r");
    }

    void showTellsHowBusyTheMachineIs()
    {
        FakeCloud cloud;
        cloud.project.emplace().usage["cpu/utilization"] = {0.25, 0.75};
        const QString id = submitted(cloud);
        cloud.training.jobs.first().start(600);
        const Tree usage = treeFrom(cli(cloud, {"jobs", "show", id, "--json"}).output)["usage"];
        QCOMPARE(usage["cpu"].text(), "0.5");
        QVERIFY(usage["gpu"].isNull());
    }

    void aJobFromElsewhereNeedsItsPlace()
    {
        FakeCloud cloud;
        cloud.training.jobs.append({"/v1/projects/demo-project/locations/us-central1/customJobs",
                                    requestOf(vertexJob(), testRegistry()).body, "42"});
        QCOMPARE(cli(cloud, {"jobs", "show", "42"}).status, 2);
        const QStringList place{"--project=demo-project", "--region=us-central1"};
        QCOMPARE(treeFrom(cli(cloud, place + QStringList{"jobs", "list", "--json"}).output).at("jobs[0].state").text(),
                 "waiting");
        QCOMPARE(cli(cloud, place + QStringList{"jobs", "cancel", "42"}).status, 0);
        QCOMPARE(cli(cloud, place + QStringList{"jobs", "wait", "42"}).status, 1);
        QCOMPARE(cli(cloud, place + QStringList{"jobs", "show", "43"}).status, 1);
    }

    void aWaitOutlastsLostConnectionsAndTokensAndExplainsAFailure()
    {
        FakeCloud cloud;
        const QString id = submitted(cloud);
        FakeJob& job = cloud.training.jobs[0];
        job.print("RuntimeError: CUDA out of memory", "ERROR");
        job.end("FAILED", "The replica exited.");
        int calls = 0;
        cloud.fault = [&calls](const Call&) -> std::optional<FakeServer::Fault> {
            if (++calls > 8)
                return std::nullopt;
            return FakeServer::Fault{calls <= 6 ? Reply{FakeServer::cut} : googleError(401, "Expired.")};
        };
        const Finished waited = cli(cloud, {"jobs", "wait", id});
        QCOMPARE(waited.status, 1);
        VERIFY_CONTAINS(waited.errors, "Still waiting");
        VERIFY_CONTAINS(waited.errors, "[gpu-memory]");
    }

#ifdef Q_OS_UNIX
    void ctrlCLeavesTheJobRunningAndSaysSo()
    {
        FakeCloud cloud;
        QProcess wait;
        wait.setProcessEnvironment(cloud.confinedEnvironment());
        wait.start(CLI_PATH, {"jobs", "wait", submitted(cloud)});
        QByteArray errors;
        QTRY_VERIFY_WITH_TIMEOUT((errors += wait.readAllStandardError()).contains("Waiting"), 60'000);
        kill(pid_t(wait.processId()), SIGINT);
        QTRY_COMPARE_WITH_TIMEOUT(wait.state(), QProcess::NotRunning, 60'000);
        QCOMPARE(wait.exitCode(), 130);
        VERIFY_CONTAINS(wait.readAllStandardError(), "The job keeps running");
        QCOMPARE(cloud.training.jobs.at(0).state, "PENDING");
    }
#endif

    void aDownloadReplacesFilesOnlyByForce()
    {
        FakeCloud cloud;
        const QString id = submitted(cloud);
        cloud.storage.objects.insert(vertexJob().run.outputFolder + "/model/m.pt", "new");
        const QString path = writeFile(cloud.home() + "/got/model/m.pt", "old");
        QCOMPARE(cli(cloud, {"jobs", "download", id, "-o", "got"}).status, 2);
        QCOMPARE(fileText(path), "old");
        QCOMPARE(cli(cloud, {"jobs", "download", id, "-o", "got", "--force"}).output, "got/model/m.pt\n");
        QCOMPARE(fileText(path), "new");
    }

    void tioneJobsAreListedReadAndCanceled()
    {
        FakeTione tione;
        const QTemporaryDir home;
        tione.log = QStringList{"step 1: loss 2"};
        QProcessEnvironment variables = tione.variables();
        variables.insert(isWindows ? "LOCALAPPDATA" : "XDG_DATA_HOME", home.path());
        const auto call = [&variables](const QStringList& arguments) {
            return run({CLI_PATH, arguments, {}, exported(tioneJob(), ExportKind::JobFile).toUtf8(), variables});
        };
        const QString id = call({"submit", "-", "--yes"}).output.trimmed().section(u'\n', 0, 0);
        VERIFY_CONTAINS(call({"jobs", "list", "--to=tione"}).output, id);
        VERIFY_CONTAINS(call({"jobs", "logs", id}).output, "step 1: loss 2");
        QCOMPARE(call({"jobs", "cancel", id}).status, 0);
        QCOMPARE(call({"jobs", "wait", id}).status, 1);
    }

    void overridesFillAJobThatStrictRefuses()
    {
        const FakeCloud cloud;
        const QString job = exported(
            with(vertexJob(), [](Job& edited) { edited.run.outputFolder = "gs://$BUCKET/out"; }), ExportKind::JobFile);
        QCOMPARE(cli(cloud, {"check", "-"}, job).status, 0);
        QCOMPARE(cli(cloud, {"check", "-", "--strict"}, job).status, 1);
        QCOMPARE(cli(cloud, {"check", "-", "--strict", "--fill", "BUCKET=mine"}, job).status, 0);
        QCOMPARE(cli(cloud, {"check", "-", "--fill", "BUKET=mine"}, job).status, 2);
        const Tree body = treeFrom(
            cli(cloud, {"export", "-", "--as=json", "--fill=BUCKET=mine", "--env=A=b=c", "--label=team=x"}, job)
                .output);
        QCOMPARE(body.at("jobSpec.baseOutputDirectory.outputUriPrefix").text(), "gs://mine/out");
        QCOMPARE(body.at("jobSpec.workerPoolSpecs[0].containerSpec.env[0].value").text(), "b=c");
        QCOMPARE(body.at("labels.team").text(), "x");
    }

    void theShellsCompleteEveryCommandAndOption()
    {
        SKIP_ON_WINDOWS("It needs bash.");
        QCOMPARE(completionsInBash("jobs d"), QStringList{"download"});
        QCOMPARE(completionsInBash("export a.yaml --as y"), QStringList{"yaml"});
        const QString usage = run({CLI_PATH, {"--help"}}).output;
        const QString zsh = SOURCE_DIR "/packaging/linux/trainwright-cli.zsh";
        for (const auto& line : QRegularExpression(R"(trainwright-cli (\w+)(.*))").globalMatch(usage)) {
            const QString command = line.captured(1);
            QVERIFY(completionsInBash({}).contains(command));
            const QStringList inBash = completionsInBash(command + " a --");
            // In place of the completion system, this prints what it would be given.
            const QString inZsh =
                run({"zsh",
                     {"-fc", R"(_arguments() print -l -- $@; words=(cli $1 --) CURRENT=3; () { . $1 } $0)", zsh,
                      command}})
                    .output;
            for (const auto& option : QRegularExpression(R"(--[\w-]+)").globalMatch(line.captured(2))) {
                QVERIFY2(inBash.contains(option.captured()), qPrintable(line.captured()));
                VERIFY_CONTAINS(inZsh, option.captured());
            }
        }
    }

    void waitingForAJobThatWasNeverMadeEnds()
    {
        const FakeCloud cloud;
        const Submission lost{{.address = {"vertex", "customJobs", "demo-project", "us-central1"},
                               .name = "demo",
                               .created = QDateTime::currentDateTimeUtc().addSecs(-600),
                               .submissionId = "0123abcd"},
                              vertexJob(),
                              true};
        QVERIFY(History(cloud.home() + (isWindows ? "" : "/.local/share") + "/trainwright").save(lost));
        const Finished waited = cli(cloud, {"jobs", "wait", "0123abcd"});
        VERIFY_CONTAINS(waited.errors, "has not been found since");
        QCOMPARE(waited.status, 3);
    }
};

REGISTER_SUITE(JobsCommandTest)

} // namespace tw::test

#include "JobsCommandTest.moc"
