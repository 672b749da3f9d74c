#include "models/formats/Json.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Suite.h"

namespace tw::test {

class RehearseTest : public QObject {
    Q_OBJECT

    static Finished rehearse(const Job& job, const QStringList& options = {"--yes"})
    {
        return run({CLI_PATH,
                    QStringList{"rehearse", "-", "--json", "--python", systemPython()} + options,
                    {},
                    exported(job, ExportKind::JobFile).toUtf8()});
    }
    static Tree resultOf(const Finished& finished) { return readJson(finished.output).value_or(ParsedText()).tree; }

private slots:
    void nothingRunsUnasked()
    {
        const Project project;
        project.write({"train.py=open('" + project.path("ran") + "', 'w')"});
        const Finished refused = rehearse(project.job(), {});
        VERIFY_CONTAINS(refused.errors, "This runs your code");
        QCOMPARE(refused.status, 2);
        QVERIFY(!QFile::exists(project.path("ran")));
    }

    void colorCodesAreLeftOutOfTheOutput()
    {
        const Project project({R"(train.py=print('\x1b[1;32mloss\x1b[0m 0.5'))"});
        VERIFY_CONTAINS(rehearse(project.job()).errors, "loss 0.5");
    }

    void itNamesWhatWouldBeKeptAndWhatWasNotTested()
    {
        const Project project({"train.py=open('model.pt', 'w').write('12345')", "requirements.txt=not-a-package"});
        Job job = project.job({}, gpuJob());
        job.code.args = {"--data=/gcs/demo-bucket/data"};
        const Finished ran = rehearse(job);
        QCOMPARE(ran.status, 0);
        QCOMPARE(resultOf(ran)["outcome"].text(), "ran");
        QVERIFY(resultOf(ran)["kept"] == treeFrom("[{path: model.pt, bytes: 5}]"));
        for (const char* part : {"GPU", "Data in a bucket", "Installing packages"})
            VERIFY_CONTAINS(resultOf(ran)["untested"].strings().join(' '), part);
        QVERIFY(!QFile::exists(project.path("model.pt")));
    }

    void aFailureHasItsCauseAndFix_data()
    {
        QTest::addColumn<QStringList>("files");
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("fix");
        QTest::newRow("listed") << QStringList{"train.py=import timm", "requirements.txt=timm"} << "missing-here"
                                << "";
        QTest::newRow("in the image") << QStringList{"train.py=import torch"} << "missing-here"
                                      << "";
        QTest::newRow("not listed") << QStringList{"train.py=import cv2"} << "missing-module"
                                    << "Add opencv-python-headless";
        QTest::newRow("an ignored module")
            << QStringList{"train.py=__import__('lo' + 'cal')", "local.py=", ".gitignore=local.py"} << "left-out"
            << "Include local.py";
        QTest::newRow("ignored data") << QStringList{"train.py=open('data/a.bin')", "data/a.bin=1", "data/b.bin=1",
                                                     ".gitignore=*.bin"}
                                      << "left-out"
                                      << "Include the data in data";
        QTest::newRow("no such file") << QStringList{"train.py=open('a.csv')"} << "missing-data"
                                      << "";
        QTest::newRow("a bucket") << QStringList{"train.py=open('/gcs/b/a.csv')"} << "needs-bucket"
                                  << "";
        QTest::newRow("an option")
            << QStringList{"train.py=import argparse; argparse.ArgumentParser().parse_args(['-x'])"} << "arguments"
            << "";
        QTest::newRow("CUDA") << QStringList{"train.py=assert 0, 'Torch not compiled with CUDA enabled'"} << "no-gpu"
                              << "";
        QTest::newRow("offline") << QStringList{"train.py=raise OSError(101, 'Network is unreachable')"}
                                 << "needs-network"
                                 << "";
        QTest::newRow("a bug") << QStringList{"train.py=\n1 / 0"} << "user-code"
                               << "";
    }

    void aFailureHasItsCauseAndFix()
    {
        QFETCH(QStringList, files);
        QFETCH(QString, cause);
        QFETCH(QString, fix);
        const Finished failed = rehearse(Project(files).job());
        QCOMPARE(failed.status, 1);
        COMPARE_TEXT(resultOf(failed).at("cause.id").text(), cause);
        COMPARE_TEXT(resultOf(failed)["fixes"].strings().join('|'), fix);
    }

    void whatOnlyThisComputerHasIsPointedOut()
    {
        const Project project({"train.py=import PIL"});
        QCOMPARE(resultOf(rehearse(project.job()))["missing_in_cloud"].strings(), QStringList{"pillow"});
        project.write({"requirements.txt=Pillow"});
        QCOMPARE(resultOf(rehearse(project.job()))["missing_in_cloud"].strings(), QStringList());
    }

    void whenTimeIsUpTheWholeTreeEnds()
    {
        SKIP_ON_WINDOWS("It needs /proc.");
        const Project project({R"(train.py=import signal, subprocess, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
print('child', subprocess.Popen(['sleep', '300'], start_new_session=True).pid)
time.sleep(300))"});
        const Finished stopped = rehearse(project.job(), {"--yes", "--seconds", "3"});
        QCOMPARE(resultOf(stopped)["outcome"].text(), "running");
        QCOMPARE(stopped.status, 0);
        const QString child = stopped.errors.section("child ", 1).section('\n', 0, 0);
        QVERIFY2(child.toInt() > 0, qPrintable(stopped.errors));
        QTRY_COMPARE(fileText("/proc/" + child + "/cmdline"), QString());
    }

    void secretsAreMaskedAndCredentialsWithheld()
    {
        const Project project({"train.py=import os; print(dict(os.environ))"});
        Job job = project.job();
        job.code.env = {{"HF_TOKEN", "hf_" + QString(34, u'q')}};
        qputenv("GOOGLE_APPLICATION_CREDENTIALS", "/planted");
        const Finished ran = rehearse(job);
        qunsetenv("GOOGLE_APPLICATION_CREDENTIALS");
        VERIFY_CONTAINS(ran.errors, "HF_TOKEN");
        VERIFY_LACKS(ran.errors, "qqqqqq");
        VERIFY_LACKS(ran.errors, "planted");
    }
};

REGISTER_SUITE(RehearseTest)

} // namespace tw::test

#include "RehearseTest.moc"
