#include "models/edit/FillIn.h"
#include "models/export/ShareBundle.h"
#include "models/presets/Preferences.h"
#include "models/store/Draft.h"
#include "models/store/SafeWriting.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QTemporaryDir>

#ifdef Q_OS_UNIX
#include <sys/resource.h>
#include <unistd.h>
#endif

#include <csignal>

namespace tw::test {

class SharingTest : public QObject {
    Q_OBJECT

    static bool anyJob(const Job& /*job*/) { return true; }

private slots:
    void aHandoverHoldsNothingPrivate()
    {
        const QString key = "hf_" + QString(34, u'k');
        Job job =
            vertexJob("pythonPackageSpec: {executorImageUri: gcr.io/demo-project/py, pythonModule: train, env: [{name: "
                      "HF_TOKEN, value: "
                          + key
                          + "}], args: [--password, hunter2000, --data=/home/someone/data, /gcs/other-bucket/x, "
                            "'https://me:pa55word@example.com']}",
                      "serviceAccount: run@demo-project.iam.gserviceaccount.com, nextYear: {apiKey: plain-but-named}");
        job.wizard.localCode = {"/srv/someone/train.py"};
        job.wizard.notes = "Use " + key + " and hunter2000.\n# <b>";
        job.wizard.parkedServices.insert("ai-platform", job);
        const QTemporaryDir home;
        for (const bool hidesProject : {false, true}) {
            const QDir folder(writeShareBundle(job, hidesProject, home.path(), testRegistry()).value());
            QCOMPARE(folder.entryList(QDir::Files, QDir::Name),
                     QStringList(
                         {"README.md", "config.yaml", "job.trainwright.yaml", "submit.ps1", "submit.py", "submit.sh"}));
            QString all;
            for (const QFileInfo& file : folder.entryInfoList(QDir::Files))
                all += fileText(file.filePath());
            for (const char* secret : {"kkkk", "hunter2000", "someone", "pa55word", "plain-but-named"})
                VERIFY_LACKS(all, secret);
            for (const char* own : {"demo-project", "demo-bucket", "other-bucket"})
                QCOMPARE(all.contains(own), !hidesProject);
            VERIFY_CONTAINS(fileText(folder.filePath("README.md")),
                            "    One machine: n1-standard-8.\n\n## Cost\n\n    $0.46 / h");
            VERIFY_CONTAINS(fileText(folder.filePath("submit.sh")), "Not submitted. First replace");

            Job theirs = jobFrom(fileText(folder.filePath("job.trainwright.yaml")));
            QCOMPARE(rulesAt(theirs, Severity::Error), QStringList());
            fillIn(theirs, {{"PROJECT", "demo-project"}, {"HF_TOKEN", "t"}});
            QCOMPARE(theirs.run.serviceAccount, job.run.serviceAccount);
            QCOMPARE(theirs.code.env.at(0).value, "t");
        }
    }

    void aTeamsFolderGivesPresetsAndDefaults()
    {
        const QTemporaryDir team;
        writeFile(team.filePath("gpu/big.yaml"),
                  "workerPoolSpecs: {machineSpec: {machineType: n1-highmem-8}, replicaCount: 1}");
        writeFile(team.filePath("ci.yaml"), "steps: [a]");
        writeFile(team.filePath("broken.yaml"), "workerPoolSpecs: [");
        writeFile(team.filePath(teamDefaultsFile), "project: ours\nlabels: {team: a}\nask_twice_above: 5");
        const TeamPresets found = readPresets(team.path(), testRegistry());
        QCOMPARE(found.presets.size(), 1);
        QCOMPARE(found.problems.size(), 1);

        Job job = vertexJob();
        readTeamDefaults(team.path()).applyTo(job);
        applyPreset(job, found.presets[0].job, testRegistry());
        QCOMPARE(job, with(vertexJob("machineSpec: {machineType: n1-highmem-8}", {}, "labels: {team: a}"),
                           [](Job& ours) { ours.run.project = "ours"; }));
    }

    void twoWindowsKeepTheirOwnDrafts()
    {
        const QTemporaryDir data;
        auto first = std::make_unique<Draft>(data.path());
        Draft second(data.path());
        QVERIFY(first->save(vertexJob()) && second.save(aiPlatformJob()));
        QVERIFY(!Draft(data.path()).recover(anyJob));
        for (const QFileInfo& file : QDir(data.filePath("drafts")).entryInfoList({"*.yaml"}))
            QVERIFY(isWindows || !file.permissions().testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        first.reset();
        Draft third(data.path());
        QCOMPARE(third.recover(anyJob), vertexJob());
        QVERIFY(!Draft(data.path()).recover(anyJob));
        third.discard();
        QCOMPARE(QDir(data.filePath("drafts")).entryList({"*.yaml"}).size(), 1);
    }

#ifdef Q_OS_UNIX
    void aReadOnlyFolderLeavesTheOldFile()
    {
        const QTemporaryDir folder;
        const QString path = writeFile(folder.filePath("job.yaml"), "old");
        const QFile::Permissions usual = QFile::permissions(folder.path());
        QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther | QFile::ExeOther);
        // Root may write anywhere.
        constexpr uid_t nobody = 65534;
        const uid_t user = geteuid();
        QCOMPARE(seteuid(user == 0 ? nobody : user), 0);
        const Result<void> saved = saveFile(path, "new");
        QCOMPARE(seteuid(user), 0);
        QFile::setPermissions(folder.path(), usual);
        QVERIFY(!saved);
        VERIFY_CONTAINS(saved.error().message, "can’t be saved");
        QCOMPARE(fileText(path), "old");
    }

    void aFullDiskLeavesTheOldFile()
    {
        const QTemporaryDir folder;
        const QString path = writeFile(folder.filePath("job.yaml"), "old");
        // A limit on file size makes writes fail part-way, as a full disk does.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{100, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        const bool saved = saveFile(path, QString(200, 'x')) || savePrivateFile(path, QByteArray(100'000, 'x'))
                           || writeShareBundle(vertexJob(), false, folder.path(), testRegistry());
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        QVERIFY(!saved);
        QCOMPARE(fileText(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList{"job.yaml"});
    }
#endif

    void aWindowsPathIsABlank()
    {
        Job job = vertexJob();
        job.code.args = {R"(--a=c:\Users\me\a)", "D:/me/b", R"(\\server\me\c)", "s3://public/d"};
        QCOMPARE(withoutPrivateParts(job, false).code.args,
                 QStringList({"--a=FILL_IN_PATH", "FILL_IN_PATH_2", "FILL_IN_PATH_3", "s3://public/d"}));
    }

    void aLocalPathWithSpacesIsOneBlank()
    {
        Job job = vertexJob();
        job.code.args = {"--data=/home/me/data set", "/Users/me/My Files/a.csv", "cat '/home/me/a b' /home/me/c && ls",
                         "/home/me/run.sh --fast"};
        QCOMPARE(withoutPrivateParts(job, false).code.args,
                 QStringList({"--data=FILL_IN_PATH", "FILL_IN_PATH_2", "cat 'FILL_IN_PATH_3' FILL_IN_PATH_4 && ls",
                              "FILL_IN_PATH_5 --fast"}));
    }
};

REGISTER_SUITE(SharingTest)

} // namespace tw::test

#include "SharingTest.moc"
