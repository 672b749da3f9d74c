#include "models/base/Platform.h"

#include "models/base/ProcessTree.h"
#include "models/formats/Json.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QSslSocket>
#include <QTcpServer>
#include <QTcpSocket>

namespace tw::test {

/// What differs between operating systems. It needs only Python, so it also runs under Wine.
class PlatformTest : public QObject {
    Q_OBJECT

    static Finished python(const QString& code, const QStringList& arguments)
    {
        return run({defaultPython(), QStringList{"-X", "utf8", "-c", code} + arguments});
    }

    static Tree rehearse(const Job& job, const QStringList& options = {})
    {
        const Finished ran = run({CLI_PATH,
                                  QStringList{"rehearse", "-", "--json", "--yes"} + options,
                                  {},
                                  exported(job, ExportKind::JobFile).toUtf8()});
        qInfo("%s", qUtf8Printable(ran.errors));
        return readJson(ran.output).value_or(ParsedText()).tree;
    }

private slots:
    void aProjectIsPackedForLinux_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("packed");
        QTest::newRow("a shell script") << "run.sh"
                                        << "a\r\nb\r\n"
                                        << "a\nb\n";
        QTest::newRow("a script with no suffix") << "bin/go"
                                                 << "#!/bin/sh\r\n"
                                                 << "#!/bin/sh\n";
        QTest::newRow("data, in any script") << "données/模型 😀.csv"
                                             << "a\r\n"
                                             << "a\r\n";
    }

    void aProjectIsPackedForLinux()
    {
        QFETCH(QString, name);
        QFETCH(QString, text);
        QFETCH(QString, packed);
        const Project project({"проект 学/train.py=", "проект 学/" + name + u'=' + text});
        const QString archive = project.path("архив.zip");
        const Finished ran = run({CLI_PATH,
                                  {"pack", "-", "--code", QDir::toNativeSeparators(project.path("проект 学")),
                                   "--entry", "train.py", "-o", archive},
                                  {},
                                  exported(vertexJob(), ExportKind::JobFile).toUtf8()});
        QVERIFY2(ran.status == 0, qPrintable(ran.errors));
        const Finished read =
            python("import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); "
                   "print(z.read(sys.argv[2]).hex(), oct(z.getinfo(sys.argv[2]).external_attr >> 16))",
                   {archive, "project/" + name});
        const bool mayRun = isWindows && !name.endsWith(".csv");
        COMPARE_TEXT(read.output.trimmed() + read.errors,
                     packed.toUtf8().toHex() + (mayRun ? " 0o100755" : " 0o100644"));
    }

    void aPackageKeepsItsNames()
    {
        const Project project({"trainer/__init__.py=", "trainer/task.py=", "trainer/模型.py="});
        const QString archive = project.path("out.tar.gz");
        const Finished ran = run({CLI_PATH,
                                  {"pack", "-", "--package", project.path("trainer"), "-o", archive},
                                  {},
                                  exported(aiPlatformJob(), ExportKind::JobFile).toUtf8()});
        QVERIFY2(ran.status == 0, qPrintable(ran.errors));
        VERIFY_CONTAINS(python("import sys, tarfile; print(tarfile.open(sys.argv[1]).getnames())", {archive}).output,
                        "/trainer/模型.py'");
    }

    void endingATreeEndsItsGrandchildren_data()
    {
        QTest::addColumn<bool>("onlyScripts");
        QTest::newRow("all") << false;
        QTest::newRow("only scripts") << true;
    }

    void endingATreeEndsItsGrandchildren()
    {
        QFETCH(bool, onlyScripts);
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        const QString child =
            QString("import socket, time; s = socket.create_connection(('127.0.0.1', %1)); time.sleep(60)")
                .arg(server.serverPort());
        ProcessTree tree;
        QVERIFY(
            tree.launch(defaultPython(),
                        {"-c", "import subprocess, sys; subprocess.call([sys.executable, '-c', sys.argv[1]])", child}));
        QVERIFY(server.waitForNewConnection(30'000));
        const QTcpSocket* connection = server.nextPendingConnection();
        onlyScripts ? tree.killScripts() : tree.killAll();
        QTRY_COMPARE_WITH_TIMEOUT(connection->state(), QAbstractSocket::UnconnectedState, 20'000);
    }

    void aTestRunReadsItsDataAndLeavesItAlone()
    {
        const Project project({"train.py=open('模型.pt', 'w').write(open('data/sub/é.txt').read())"});
        const Project data({"sub/é.txt=12345"});
        Job job = project.job();
        job.wizard.data = {{.source = data.path(), .path = "data"}};
        QVERIFY(rehearse(job)["kept"] == treeFrom("[{path: 模型.pt, bytes: 5}]"));
        QCOMPARE(fileText(data.path("sub/é.txt")), "12345");
    }

    void aTestRunThatIsStoppedKeepsItsFiles()
    {
        const Project project({"train.py=import time; open('a.pt', 'w').close(); time.sleep(300)"});
        const Tree result = rehearse(project.job(), {"--seconds", "10"});
        QCOMPARE(result["outcome"].text(), "running");
        QVERIFY(result["kept"] == treeFrom("[{path: a.pt, bytes: 0}]"));
    }

    void aFailureNamesItsPlaceInTheProject()
    {
        const Project project({"train.py=import lib.model", "lib/model.py=\n1 / 0"});
        VERIFY_CONTAINS(writeJson(rehearse(project.job("train.py"))), "lib/model.py, line 2");
    }

    void theDemoKeepsItsHistoryToItself()
    {
        const FakeCloud other;
        QProcessEnvironment user = minimalEnvironment({});
        setHomeFolder(user, other.home());
        const Finished demo = run({FAKE_CLOUD_PATH,
                                   {CLI_PATH, "submit", "-", "--yes", "--wait"},
                                   {},
                                   exported(Project({"train.py=print(6 * 7)"}).job(), ExportKind::JobFile).toUtf8(),
                                   user});
        QVERIFY2(demo.status == 0, qPrintable(demo.errors));
        QVERIFY(QDir(other.home()).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
    }

#ifdef Q_OS_WIN
    void gcloudIsABatchFileWithSettingsUnderAppData()
    {
        FakeCloud cloud;
        const Project installed(
            {"R&D (x86) 100%/gcloud.cmd=@echo off\r\necho %*> \"%APPDATA%\\words\"\r\necho from-gcloud\r\n",
             "gcloud/configurations/config_default=[core]\r\naccount = me@example.com\r\n"});
        QProcessEnvironment variables = cloud.confinedEnvironment();
        variables.remove("CLOUDSDK_AUTH_ACCESS_TOKEN");
        variables.remove("CLOUDSDK_CONFIG");
        variables.insert("APPDATA", QDir::toNativeSeparators(installed.path()));
        variables.insert("PATH", installed.path("R&D (x86) 100%"));
        const Environment environment{variables};
        const auto signedIn = environment.account(vertexService()).authenticate(neverCancelled);
        QVERIFY2(signedIn, qPrintable(signedIn ? QString() : signedIn.error().message));
        VERIFY_CONTAINS(fileText(installed.path("words")), "--format=value(credential.access_token)\" ");
    }

    void aBatchFileIsNotGivenTextThatWouldRun()
    {
        const Project folder({"a.cmd=@echo off"});
        for (const QString& argument : {QString("a & echo b"), QString(u'"'), QString("%PATH%"), QString("a\nb")})
            QVERIFY(!ProcessTree().launch(folder.path("a.cmd"), {argument}));
    }

    void connectionsUseSchannel()
    {
        QCOMPARE(QSslSocket::activeBackend(), "schannel");
    }
#endif
};

REGISTER_SUITE(PlatformTest)

} // namespace tw::test

#include "PlatformTest.moc"
