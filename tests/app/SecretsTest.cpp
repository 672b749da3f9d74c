#include "app/demo/DemoRuns.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QTest>

namespace tw::test {

class SecretsTest : public QObject {
    Q_OBJECT

    static inline const QByteArray value = "hf_" + QByteArray(34, 'q');
    /// It prints the value backwards, to show that it has it.
    static inline const QString script =
        "train.py=import os; key = os.environ['HF_TOKEN']; print('key', key, key[::-1][-5:])";

    static Job withToken(Job job)
    {
        job.wizard.secrets = {{"HF_TOKEN", "hf-token"}};
        job.run.serviceAccount = "trainer@demo-project.iam.gserviceaccount.com";
        return job;
    }

    static Finished cli(const FakeCloud& cloud, const QStringList& arguments, const QByteArray& input)
    {
        return run({CLI_PATH, arguments, {}, input, cloud.confinedEnvironment()});
    }

    static QByteArray fileOf(const Job& job) { return exported(job, ExportKind::JobFile).toUtf8(); }

private slots:
    void theValueReachesTheScriptAndNothingElse()
    {
        FakeCloud cloud;
        cloud.project.emplace();
        cloud.storage.folder = cloud.home() + "/buckets";
        DemoRuns runs(cloud);
        const Project project({script});
        const Job job = withToken(project.job());
        const Finished stored = cli(cloud, {"secret", "hf-token", "--project=demo-project"}, value + "\r\n");
        QCOMPARE(cloud.secrets.versions["hf-token"], QList{value});
        const Finished submitted = cli(cloud, {"submit", "-", "--yes"}, fileOf(job));
        QVERIFY2(submitted.status == 0, qPrintable(submitted.errors));

        FakeJob& sent = cloud.training.jobs.last();
        QTRY_VERIFY_WITH_TIMEOUT((runs.advance(sent), sent.ended.isValid()), 60'000);
        QString seen = stored.output + stored.errors + submitted.output + submitted.errors;
        for (const FakeLogEntry& entry : std::as_const(sent.log))
            seen += entry.text;
        VERIFY_CONTAINS(seen, "key •••• qq_fh");

        for (const Call& call : std::as_const(cloud.calls))
            seen += call.path().endsWith(":addVersion") ? QByteArray() : call.head + call.body;
        for (const ExportKind kind : {ExportKind::Yaml, ExportKind::Command, ExportKind::Python, ExportKind::JobFile})
            seen += exported(job, kind);
        for (QDirIterator files(cloud.home(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             files.hasNext();)
            seen += fileText(files.next());
        VERIFY_LACKS(seen, value);
        VERIFY_LACKS(seen, value.toBase64());
    }

    void aStoredSecretIsReplacedOnlyWhenAsked()
    {
        FakeCloud cloud;
        cloud.secrets.versions["hf-token"] = {"old"};
        QVERIFY(cli(cloud, {"secret", "hf-token", "--project=demo-project"}, value).status != 0);
        QCOMPARE(cloud.secrets.versions["hf-token"].size(), 1);
        QCOMPARE(cli(cloud, {"secret", "hf-token", "--project=demo-project", "--force"}, value).status, 0);
        QCOMPARE(cloud.secrets.versions["hf-token"].last(), value);
    }

    void theSecretAndTheAccountsAccessAreCheckedFirst()
    {
        FakeCloud cloud;
        cloud.project.emplace();
        const Project project({script});
        const auto check = [&] { return cli(cloud, {"preflight", "-"}, fileOf(withToken(project.job()))); };
        QVERIFY(check().status != 0);
        cloud.secrets.versions["hf-token"] = {value};
        const Finished passed = check();
        QVERIFY2(passed.status == 0, qPrintable(passed.output + passed.errors));
        cloud.secrets.readers.clear();
        VERIFY_CONTAINS(check().output, "roles/secretmanager.secretAccessor");
    }

    void aTestOnThisComputerIsGivenTheValue()
    {
        FakeCloud cloud;
        const Project project({script});
        Launch launch{CLI_PATH,
                      {"rehearse", "-", "--yes", "--python", systemPython()},
                      {},
                      fileOf(withToken(project.job())),
                      cloud.confinedEnvironment()};
        launch.environment.remove("HF_TOKEN");
        VERIFY_CONTAINS(run(launch).errors, "set the variable HF_TOKEN");
        launch.environment.insert("HF_TOKEN", value);
        VERIFY_CONTAINS(run(launch).errors, "key •••• qq_fh");
        QVERIFY(cloud.calls.isEmpty());
    }
};

REGISTER_SUITE(SecretsTest)

} // namespace tw::test

#include "SecretsTest.moc"
