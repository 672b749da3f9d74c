#include "app/demo/DemoRuns.h"
#include "models/code/DataInputs.h"
#include "models/presets/Examples.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

namespace tw::test {

class DemoTest : public QObject {
    Q_OBJECT

    struct Demo {
        Demo() { cloud.storage.folder = buckets.path(); }

        FakeJob& submit(const Job& job)
        {
            run({CLI_PATH,
                 {"submit", "-", "--yes", "--no-preflight"},
                 {},
                 exported(job, ExportKind::JobFile).toUtf8(),
                 cloud.confinedEnvironment()});
            if (cloud.training.jobs.isEmpty())
                qFatal("The job was not submitted.");
            return cloud.training.jobs.last();
        }

        /// Advances the job, and returns its log so far.
        QString logOf(FakeJob& job)
        {
            runs.advance(job);
            QStringList lines;
            for (const FakeLogEntry& entry : std::as_const(job.log))
                lines.append(entry.text);
            return lines.join('\n');
        }

        QTemporaryDir buckets;
        FakeCloud cloud;
        DemoRuns runs{cloud};
    };

    static constexpr int timeoutMs = 60'000;

private slots:
    void theFirstExampleLeavesAModelInTheBucket()
    {
        SKIP_ON_WINDOWS("It needs sh.");
        const QTemporaryDir folder;
        Job job = vertexJob();
        QVERIFY(applyExample(job, examples().first(), testRegistry(), folder.path()));
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TRAINWRIGHT_DEMO", folder.filePath("buckets"));
        const QString script = R"("$0" submit "$1" --yes || exit
            until cat "$TRAINWRIGHT_DEMO"/demo-bucket/out/results/*/model.json 2>/dev/null; do sleep 0.1; done)";
        const QString file = writeFile(folder.filePath("job.yaml"), exported(job, ExportKind::JobFile));
        const Finished demo = run({FAKE_CLOUD_PATH, {"sh", "-c", script, CLI_PATH, file}, {}, {}, environment});
        VERIFY_CONTAINS(demo.errors + demo.output, "The demo runs your code on this computer");
        VERIFY_CONTAINS(demo.output, "output_weight");
    }

    void theLogAndTheEndingAreTheScripts()
    {
        Demo demo;
        FakeJob& job = demo.submit(Project({"train.py=print(6 * 7); raise SystemExit(3)"}).job());
        QVERIFY(demo.runs.canRun(job));
        QTRY_VERIFY_WITH_TIMEOUT(demo.logOf(job).contains("\n42\n") && job.ended.isValid(), timeoutMs);
        QCOMPARE(job.state, "FAILED");
        VERIFY_CONTAINS(job.error, "status of 3");
    }

    void cancellingStopsTheCodeAndKeepsItsFiles()
    {
        Demo demo;
        const Project project({"train.py=import time; open('a.pt', 'w').close(); print('saved'); time.sleep(300)"});
        FakeJob& job = demo.submit(project.job());
        QTRY_VERIFY_WITH_TIMEOUT(demo.logOf(job).contains("saved"), timeoutMs);
        job.end("CANCELLED");
        VERIFY_CONTAINS(demo.logOf(job), "Kept 1 file");
        QCOMPARE(job.state, "CANCELLED");
    }

    void theCodeIsRefusedOtherHosts()
    {
        // Only the event that Python raises before a lookup, so that nothing is looked up if the guard is broken.
        Demo demo;
        const Project project({"train.py=import sys; sys.audit('socket.getaddrinfo', 'a.invalid', 80, 0, 0, 0)"});
        FakeJob& job = demo.submit(project.job());
        QTRY_VERIFY_WITH_TIMEOUT(demo.logOf(job).contains("The demo has no network"), timeoutMs);
    }

    void theScriptFindsItsDataInEveryWay_data()
    {
        QTest::addColumn<bool>("isCopied");
        QTest::newRow("from the bucket") << false;
        QTest::newRow("copied first") << true;
    }

    void theScriptFindsItsDataInEveryWay()
    {
        QFETCH(bool, isCopied);
        const Project project(
            {"train.py=import sys, os\nfrom data.loader import read\nprint('read', read(sys.argv[1][8:] + '/x/a.txt'), "
             "read('data/b.txt'), read('own/c.txt'), read('labels.csv'))\n"
             "print('from', 'trainwright-data' in os.path.realpath('data/b.txt').split(os.sep))",
             "data/loader.py=def read(path): return open(path).read().strip()", "own/c.txt=3"});
        const Project outside({"set/x/a.txt=1", "data/b.txt=2", "labels.csv=4"});
        Job job = project.job();
        addData(job, outside.path("set"), {}, "--input");
        for (const QString& source : {outside.path("data"), project.path("own"), outside.path("labels.csv")})
            addData(job, source, {});
        for (DataInput& input : job.wizard.data)
            input.copyToDisk = isCopied;

        const bool isLinked = !isCopied && !isWindows; // A hard link does not show where it leads.
        Demo demo;
        FakeJob& sent = demo.submit(job);
        QTRY_VERIFY_WITH_TIMEOUT(!demo.logOf(sent).isEmpty() && sent.ended.isValid(), timeoutMs);
        VERIFY_CONTAINS(demo.logOf(sent), QString("read 1 2 3 4\nfrom ") + (isLinked ? "True" : "False"));
        VERIFY_CONTAINS(demo.logOf(sent), "Kept 0 files");

        const Finished test = run({CLI_PATH,
                                   {"rehearse", "-", "--yes", "--python", systemPython()},
                                   {},
                                   exported(job, ExportKind::JobFile).toUtf8()});
        VERIFY_CONTAINS(test.output + test.errors, "read 1 2 3 4");
    }

    void aJobWithNoLocalCodeIsNotRun()
    {
        Demo demo;
        QVERIFY(!demo.runs.canRun(demo.submit(vertexJob())));
    }
};

REGISTER_SUITE(DemoTest)

} // namespace tw::test

#include "DemoTest.moc"
