#include "models/run/DataUpload.h"

#include "models/base/Crc32c.h"
#include "models/code/DataInputs.h"
#include "models/run/Submit.h"
#include "models/run/TimeLeft.h"
#include "tests/support/HealthyProject.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QRandomGenerator>

namespace tw::test {

class DataUploadTest : public QObject {
    Q_OBJECT

    const QString m_address = "gs://demo-bucket/data/id/set";

    CloudResult<void> upload(const FakeCloud& cloud, const QString& source,
                             const Cancellation& cancelled = neverCancelled) const
    {
        const Environment environment = cloud.environment();
        return whileServing([&] {
            return uploadData(source, m_address, *environment.accounts->storageFor(m_address, cancelled), cancelled,
                              [](qint64, qint64) {}, {.partBytes = 1000});
        });
    }

    static QString largeText()
    {
        QString text;
        for (int i = 0; text.size() < 10'000; ++i)
            text += QString("line %1\n").arg(i);
        return text;
    }

    /// What the bucket must hold for this folder.
    QMap<QString, QByteArray> mirrorOf(const QString& folder) const
    {
        QMap<QString, QByteArray> objects;
        const QList<DataFile> files = listData(folder, false).value();
        for (const DataFile& file : files)
            objects.insert(m_address + u'/' + file.path, fileText(folder + u'/' + file.path).toUtf8());
        return objects;
    }

private slots:
    void theChecksumIsCastagnolis()
    {
        QCOMPARE(crc32c("123456789"), 0xE3069283U);
        QCOMPARE(crc32c("6789", crc32c("12345")), 0xE3069283U);
    }

    void onlyChangesAreSentAndDeletedFilesGo()
    {
        FakeCloud cloud;
        const QString awkward = isWindows ? "ü/%2F#.txt" : "ü/%2F#?.txt";
        const Project data(
            {"a b.csv=one", "empty=", awkward + "=two", ".hidden=3", "large.txt=" + largeText(), "gone.txt=4"});
        QVERIFY(upload(cloud, data.path()));
        QCOMPARE(cloud.storage.objects, mirrorOf(data.path()));
        QCOMPARE(cloud.storage.objects.size(), 6);

        cloud.storage.bytesReceived = 0;
        cloud.storage.objects.insert("gs://demo-bucket/data/id2/other", "kept");
        data.write({"a b.csv=owe"});
        QFile::remove(data.path("gone.txt"));
        QVERIFY(upload(cloud, data.path()));
        QCOMPARE(cloud.storage.bytesReceived, QFileInfo(data.path("a b.csv")).size());
        QCOMPARE(cloud.storage.objects.take("gs://demo-bucket/data/id2/other"), "kept");
        QCOMPARE(cloud.storage.objects, mirrorOf(data.path()));
    }

    void aSingleFileGoesToTheAddressItself()
    {
        for (const QString& text : {QString("small"), largeText()}) {
            FakeCloud cloud;
            const Project data({"one.txt=" + text});
            QVERIFY(upload(cloud, data.path("one.txt")));
            QCOMPARE(cloud.storage.objects.keys(), QStringList{m_address});
            QCOMPARE(cloud.storage.objects.first(), fileText(data.path("one.txt")).toUtf8());
        }
    }

    void anInterruptedLargeFileKeepsItsParts()
    {
        FakeCloud cloud;
        const Project data({"large.txt=" + largeText()});
        cloud.fault = [&cloud](const Call&) {
            return cloud.storage.objects.size() >= 6 ? std::optional(FakeServer::Fault{{FakeServer::cut}})
                                                     : std::nullopt;
        };
        QVERIFY(!upload(cloud, data.path()));
        QVERIFY(!cloud.storage.has(m_address + "/large.txt"));
        cloud.fault = {};
        QVERIFY(upload(cloud, data.path()));
        QCOMPARE(cloud.storage.bytesReceived, QFileInfo(data.path("large.txt")).size());
        QCOMPARE(cloud.storage.objects, mirrorOf(data.path()));
    }

    void afterAnyFaultsItIsWholeOrSaysThatItFailed()
    {
        const Project data({"a=1", "b/c=2", "b/d=3", "large.txt=" + largeText()});
        int failures = 0;
        for (quint32 seed = 0; seed < 30; ++seed) {
            FakeCloud cloud;
            QRandomGenerator random(seed);
            cloud.fault = [&](const Call&) -> std::optional<FakeServer::Fault> {
                cloud.storage.damagesUploads = random.bounded(40) == 0;
                if (random.bounded(5) > 0)
                    return std::nullopt;
                return FakeServer::Fault{random.bounded(2) == 0 ? Reply{FakeServer::cut} : googleError(503, "Later."),
                                         random.bounded(2) == 0};
            };
            const bool isDone = upload(cloud, data.path()).has_value();
            failures += isDone ? 0 : 1;
            const QMap<QString, QByteArray> wanted = mirrorOf(data.path());
            for (const auto& [address, bytes] : wanted.asKeyValueRange()) {
                if (isDone || cloud.storage.has(address))
                    QCOMPARE(cloud.storage.objects.value(address), bytes);
            }
        }
        QVERIFY(failures > 0 && failures < 30);
    }

    void noJobStartsOnHalfOfItsData()
    {
        const Project data({"a=1", "b=2", "c=3"});
        Job job = preflightJob();
        addData(job, data.path(), {}, "--data");
        for (const bool isCanceled : {false, true}) {
            FakeCloud cloud;
            Cancellation cancelled = false;
            cloud.fault = [&](const Call& call) -> std::optional<FakeServer::Fault> {
                if (cloud.storage.objects.isEmpty() || !call.path().startsWith("/upload/"))
                    return std::nullopt;
                cancelled = isCanceled;
                return FakeServer::Fault{isCanceled ? Reply{FakeServer::hang} : googleError(403, "No.")};
            };
            const Environment environment = cloud.environment();
            const SubmitPlan plan = planSubmit(job, testRegistry(), environment, false).value();
            QVERIFY(!whileServing([&] {
                return submit(plan, testRegistry(), environment, cancelled, [](const QString&, qint64, qint64) {});
            }));
            QVERIFY(cloud.training.jobs.isEmpty());
        }
    }

    void linksAreFollowedButNotInCircles()
    {
        SKIP_ON_WINDOWS("It needs symbolic links.");
        const Project data({"a/one=1"});
        QFile::link(data.path("a"), data.path("b"));
        QFile::link(data.path(), data.path("a/up"));
        QCOMPARE(readData(data.path(), false).files, 2);
        QFile::link(data.path("absent"), data.path("broken"));
        VERIFY_CONTAINS(readData(data.path(), false).problem, "broken");
    }

    void timeLeftForgetsSkippedFiles()
    {
        TimeLeft left;
        QVERIFY(!left.update(0, 0, 10'000));
        std::optional<qint64> seconds;
        for (qint64 second = 1; second <= 20; ++second)
            seconds = left.update(1000 * second, 9'000 + 10 * second, 10'000);
        QCOMPARE(seconds.value_or(0), 81);
    }
};

REGISTER_SUITE(DataUploadTest)

} // namespace tw::test

#include "DataUploadTest.moc"
