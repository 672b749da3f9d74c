#include "models/run/Download.h"

#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QRandomGenerator>
#include <QTest>

namespace tw::test {

class DownloadTest : public QObject {
    Q_OBJECT

    struct Bucket {
        explicit Bucket(const QMap<QString, QByteArray>& files)
        {
            for (const auto& [name, bytes] : files.asKeyValueRange())
                cloud.storage.objects.insert("gs://demo-bucket/out/" + name, bytes);
            job.job.run.outputFolder = "gs://demo-bucket/out";
            results = whileServing([&] { return listResults(job, cloud.environment(), neverCancelled); }).value();
        }

        bool fetch(const QStringList& mayReplace = {})
        {
            const Environment environment = cloud.environment();
            return whileServing([&] {
                return download(results, {folder, mayReplace}, environment, neverCancelled, [](qint64, qint64) {})
                    .has_value();
            });
        }

        /// Everything around the chosen folder too, by its path from there.
        QMap<QString, QByteArray> onDisk() const
        {
            QMap<QString, QByteArray> files;
            for (QDirIterator it(disk.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
                 it.hasNext();) {
                const QString path = it.next();
                files.insert(QDir(folder).relativeFilePath(path), fileText(path).toUtf8());
            }
            return files;
        }

        FakeCloud cloud;
        Submission job{{.address = {.id = "111111111111"}}, vertexJob()};
        QList<ResultFile> results;
        QTemporaryDir disk;
        QString folder = disk.filePath("a/b");
    };

    using Files = QMap<QString, QByteArray>;

    static bool isContent(const Call& call) { return call.parameter("alt") == "media"; }

private slots:
    void onlyThisRunsFilesAreResults()
    {
        Bucket bucket({{"results/111111111111/model.pt", "1"},
                       {"results/222222222222/model.pt", "2"},
                       {"logs/", ""},
                       {"logs/ü #?.txt", ""},
                       {"code/" + QString(64, u'a') + ".zip", "3"}});
        QVERIFY(bucket.fetch());
        QCOMPARE(bucket.onDisk(), Files({{"model.pt", "1"}, {isWindows ? "logs/ü #_.txt" : "logs/ü #?.txt", ""}}));
    }

    void noNameLeadsOutOfTheFolder()
    {
        Bucket bucket(
            {{"../up", "1"}, {"/root", "2"}, {R"(..\..\w)", "3"}, {"C:/x", "4"}, {"C_/x", "5"}, {"d/../../e", "6"}});
        QVERIFY(bucket.fetch());
        QCOMPARE(bucket.onDisk().size(), 6);
        QCOMPARE(bucket.onDisk().keys().filter("../"), QStringList());

        Bucket linked(Files{{"link/file", "1"}});
        QDir().mkpath(linked.folder);
        QFile::link(linked.disk.path(), linked.folder + "/link");
        QVERIFY(!linked.fetch());
        QVERIFY(!QFile::exists(linked.disk.filePath("file")));
    }

    void nothingIsOverwrittenUnasked()
    {
        Bucket bucket({{"same", "1"}, {"mine", "new"}});
        writeFile(bucket.folder + "/same", "1");
        writeFile(bucket.folder + "/mine", "old");
        QCOMPARE(filesInTheWay(bucket.results, bucket.folder, false), QStringList{"mine"});
        QVERIFY(!bucket.fetch());
        QCOMPARE(bucket.onDisk()["mine"], "old");
        QVERIFY(bucket.fetch({"mine"}));
        QCOMPARE(bucket.onDisk()["mine"], "new");
    }

    void aLaterDownloadCarriesOn()
    {
        const QByteArray model = QByteArray("0123456789").repeated(1000);
        Bucket bucket(Files{{"model", model}});
        bucket.cloud.fault = [&model](const Call& call) {
            return FakeServer::Fault{call.header("range").isEmpty() || call.header("range") == "bytes=0-"
                                         ? Reply{200, model, {}, 4000}
                                         : googleError(403, "No.")};
        };
        QVERIFY(!bucket.fetch());
        QVERIFY(bucket.onDisk().firstKey().endsWith(".part"));
        bucket.cloud.fault = {};
        QVERIFY(bucket.fetch());
        QCOMPARE(bucket.cloud.calls.last().header("range"), "bytes=4000-");
        QCOMPARE(bucket.onDisk(), Files({{"model", model}}));
    }

    void afterAnyFaultsNoFileLooksWholeThatIsNot()
    {
        const Files wanted{
            {"a", "one"}, {"b/c", QByteArray("two").repeated(3000)}, {"d", QByteArray("x").repeated(500)}};
        int failures = 0;
        for (quint32 seed = 0; seed < 40; ++seed) {
            Bucket bucket(wanted);
            QRandomGenerator random(seed);
            bucket.cloud.fault = [&](const Call& call) -> std::optional<FakeServer::Fault> {
                if (!isContent(call) || random.bounded(2) == 0)
                    return std::nullopt;
                Reply reply = bucket.cloud.storage.answer(call).value();
                const int kind = random.bounded(4);
                if (kind == 0)
                    reply.cutAfter = random.bounded(int(reply.json.size()));
                else if (kind == 1)
                    reply.json = reply.json.toUpper();
                else
                    reply = kind == 2 ? googleError(503, "Later.") : Reply{200, "<html>Sign in to the network</html>"};
                return FakeServer::Fault{reply};
            };
            const bool isDone = bucket.fetch();
            failures += isDone ? 0 : 1;
            const Files found = bucket.onDisk();
            for (const auto& [name, bytes] : wanted.asKeyValueRange()) {
                if (isDone || found.contains(name))
                    QCOMPARE(found.value(name), bytes);
            }
            bucket.cloud.fault = {};
            QVERIFY(bucket.fetch());
            QCOMPARE(bucket.onDisk(), wanted);
        }
        QVERIFY(failures > 0 && failures < 40);
    }

    void namesThatWindowsRefusesAreReplaced()
    {
        const auto safe = [](const QStringList& names, bool isForWindows) {
            QList<ResultFile> files;
            for (const QString& name : names)
                files.append({.path = name});
            makePathsSafe(files, isForWindows);
            QStringList paths;
            for (const ResultFile& file : files)
                paths.append(file.path);
            return paths;
        };
        const QStringList names{"a<b>?*|.pt", "aux/nul.txt", "COM1", "com10", "end./x ", "Model.pt", "model.pt"};
        QCOMPARE(safe(names, true),
                 QStringList({"a_b____.pt", "_aux/_nul.txt", "_COM1", "com10", "end_/x_", "Model.pt", "model.pt~2"}));
        QCOMPARE(safe(names, false), names);
        QCOMPARE(safe({"logs", "logs/a"}, false), QStringList({"logs~2", "logs/a"}));
    }
};

REGISTER_SUITE(DownloadTest)

} // namespace tw::test

#include "DownloadTest.moc"
