#include "models/code/Packing.h"

#include "models/code/ProjectEdits.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Suite.h"

#include <QDateTime>

namespace tw::test {

class PackingTest : public QObject {
    Q_OBJECT

    static QString hashOf(const Project& project) { return packCode({project.path()}, false)->facts.hash; }

private slots:
    void whatIsPrivateOrUselessStaysBehind()
    {
        const QString secret = "hf_" + QString(34, u'q');
        const Project project({"train.py=", ".project-root=", "vocab.json={\"private_key\": 7}",
                               "env/__init__.py=", ".git/config=", "py/pyvenv.cfg=", "conda/conda-meta/history=",
                               "a/__pycache__/a.pyc=", ".env=", "a/id_rsa=", R"(1a2b.json={"private_key": "x"})",
                               "job.yaml=workerPoolSpecs:\n- env: [{name: HF_TOKEN, value: " + secret + "}]",
                               "plain.yaml=workerPoolSpecs: []"});
        QCOMPARE(project.packedFiles(),
                 QStringList({".project-root", "env/__init__.py", "plain.yaml", "train.py", "vocab.json"}));
        QCOMPARE(project.facts().files.leftOut.size(), 8);
        const QStringList asked = project.packedFiles({.include = {".env", "1a2b.json", "job.yaml", "a"}});
        QCOMPARE(asked.filter(QRegularExpression("env$|1a2b|job|rsa")), QStringList{".env"});
    }

    void theUserHasTheLastWord()
    {
        const Project project({"train.py=", ".gitignore=data/", "data/a.csv=12", "data/b.csv=345", "docs/a.md="});
        const LeftOut data = project.facts().files.leftOut.value(0);
        QVERIFY(data.path == "data" && data.bytes == 5 && data.looksLikeData);

        LocalProject choices;
        setIncluded(choices, "data", true);
        setIncluded(choices, "data/b.csv", false);
        setIncluded(choices, "docs", false);
        QCOMPARE(project.packedFiles(sourceOf(choices)), QStringList({".gitignore", "data/a.csv", "train.py"}));
    }

    void theHashFollowsOnlyNamesAndContents()
    {
        SKIP_ON_WINDOWS("It needs sha256sum.");
        const QStringList files{"train.py=1", "Z.py=2", "é.txt=3", "a/i.py=4", "a-b/I.py=5"};
        const Project first(files);
        const Project second({files.rbegin(), files.rend()});
        QFile older(second.path("Z.py"));
        QVERIFY(older.open(QIODevice::Append)
                && older.setFileTime(QDate(1999, 1, 1).startOfDay(), QFile::FileModificationTime));
        QVERIFY(older.setPermissions(QFile::ReadOwner));
        QCOMPARE(hashOf(second), hashOf(first));
        QCOMPARE(withHash(first.facts(), false).hash, hashOf(first));

        const QByteArray job = exported(second.job(), ExportKind::JobFile).toUtf8();
        const QString address = "gs://demo-bucket/out/code/" + packCode(codeSources(first.job())[0], false)->facts.hash;
        for (const auto& [locale, zone] :
             {std::pair("C", "EAST-14"), {"C.UTF-8", "WEST+9"}, {"tr_TR.ISO-8859-9", "UTC"}}) {
            QProcessEnvironment environment;
            environment.insert("LC_ALL", locale);
            environment.insert("TZ", zone);
            const QString archive = first.path("../code.zip");
            COMPARE_TEXT(run({CLI_PATH, {"pack", "-", "-o", archive}, {}, job, environment}).output,
                         address + ".zip\n");
            QCOMPARE(run({"sha256sum", {archive}}).output.left(64), address.right(64));
        }
        second.write({"train.py=0"});
        QVERIFY(hashOf(second) != hashOf(first));
    }

    void whatTrainwrightSavesThereDoesNotChangeTheHash()
    {
        const Project project({"train.py="});
        const QString before = hashOf(project);
        for (const auto& [name, kind] : {std::pair("job.yaml", ExportKind::JobFile),
                                         {"config.yaml", ExportKind::Yaml},
                                         {"submit.sh", ExportKind::Command},
                                         {"submit.ps1", ExportKind::PowerShell},
                                         {"submit.py", ExportKind::Python},
                                         {"request.json", ExportKind::Json}})
            writeFile(project.path(name), exported(project.job("train.py"), kind));
        QCOMPARE(hashOf(project), before);
    }

    void aFileThatCannotBeReadIsAnError()
    {
        const Project project({"train.py=", "lib/util.py="});
        const CodeFacts listed = project.facts();
        QVERIFY(QFile::remove(project.path("lib/util.py")));
        VERIFY_CONTAINS(withHash(listed, false).problem, "util.py");
    }

    void cancellingStopsInsideAFile()
    {
        const Project project({"train.py=", "weights.dat="});
        QVERIFY(QFile::resize(project.path("weights.dat"), 5'000'000'000));
        Cancellation cancelled = false;
        qint64 read = 0;
        const auto cancelEarly = [&](qint64 done, qint64 /*total*/) {
            read = done;
            cancelled = done > 1'000'000;
        };
        for (const bool isPackage : {false, true}) {
            cancelled = false;
            QVERIFY(!packCode({project.path(), isPackage}, cancelled, cancelEarly));
            QVERIFY(read > 1'000'000 && read < 3'000'000);
        }
    }
};

REGISTER_SUITE(PackingTest)

} // namespace tw::test

#include "PackingTest.moc"
