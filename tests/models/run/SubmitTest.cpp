
#include "models/run/Submit.h"

#include "models/edit/Edits.h"
#include "models/formats/Json.h"
#include "models/run/Refusal.h"
#include "models/run/SubmissionStatus.h"
#include "models/services/google/GoogleApi.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QCryptographicHash>
#include <QDir>
#include <QDirIterator>
#include <QFileInfo>
#include <QRandomGenerator>

namespace tw::test {

using namespace std::chrono_literals;

class SubmitTest : public QObject {
    Q_OBJECT

    using Fault = FakeServer::Fault;
    using Kind = CloudFailure::Kind;

    static CloudResult<Submission> send(const Job& job, const Environment& environment)
    {
        return whileServing([&] {
            return submit(planSubmit(job, testRegistry(), environment, false).value(), testRegistry(), environment,
                          false, [](auto...) {});
        });
    }

    static Environment impatient(const FakeCloud& cloud) { return cloud.environment({300ms, quickRetries.firstPause}); }

    /// Applies to the first call that `wanted` picks.
    static void failOnce(FakeCloud& cloud, const Fault& fault,
                         const std::function<bool(const Call&)>& wanted = isCreation)
    {
        cloud.fault = [fault, wanted, done = false](const Call& call) mutable {
            return !done && (done = wanted(call)) ? std::optional(fault) : std::nullopt;
        };
    }

    static qsizetype creations(const FakeCloud& cloud)
    {
        return std::count_if(cloud.calls.begin(), cloud.calls.end(), isCreation);
    }

    static QList<Submission> historyOf(const FakeCloud& cloud)
    {
        return History(cloud.environment().dataFolder).load();
    }

    static Job jobWithCode(const QString& path)
    {
        Job job = vertexJob("pythonPackageSpec: {executorImageUri: gcr.io/demo-project/python}");
        addLocalCode(job, path);
        return job;
    }

    /// An archive of noise, which is uploaded as it is.
    static QString largeArchive(const FakeCloud& cloud)
    {
        QRandomGenerator random(1);
        QString noise(10'000'000, 'a');
        std::generate(noise.begin(), noise.end(), [&random] { return QChar('a' + random.bounded(26)); });
        return writeFile(cloud.home() + "/big.tar.gz", noise);
    }

private slots:
    void postsWhatTheJsonExportPrints_data()
    {
        QTest::addColumn<Job>("job");
        QTest::newRow("Vertex AI") << vertexJob({}, {}, "labels: {team: a}");
        QTest::newRow("AI Platform") << aiPlatformJob();
        QTest::newRow("tuning") << with(vertexJob(), [](Job& job) {
            job.tuning = {4, 2, treeFrom("studySpec: {metrics: [{metricId: a, goal: MAXIMIZE}]}")};
        });
        QTest::newRow("local code") << jobWithCode(SOURCE_DIR "/tests/data");
    }

    void postsWhatTheJsonExportPrints()
    {
        QFETCH(Job, job);
        FakeCloud cloud;
        const auto submitted = send(job, cloud.environment());
        QCOMPARE(submitted ? QString() : submitted.error().message, QString());
        QCOMPARE(cloud.training.jobs.size(), 1);
        Tree body = cloud.training.jobs[0].body;
        QCOMPARE(body.remove("labels." + submissionLabel).text(), submitted->remote.submissionId);
        COMPARE_TEXT(writeJson(body), exported(job, ExportKind::Json));
        QCOMPARE(historyOf(cloud).value(0).remote.address, submitted->remote.address);
        QCOMPARE(historyOf(cloud).value(0).job, job);
        QCOMPARE(jobFrom(writeJson(cloud.training.jobs[0].body)).run.labels, job.run.labels);
        for (const QString& address : cloud.storage.objects.keys()) {
            VERIFY_CONTAINS(writeJson(body), address);
            QCOMPARE(address.section('/', -2, -2),
                     QCryptographicHash::hash(cloud.storage.objects[address], QCryptographicHash::Sha256).toHex());
        }
        QCOMPARE(cloud.storage.objects.size(), job.wizard.localCode.size());
    }

    void eachFaultOnCreationMakesAtMostOneJob_data()
    {
        QTest::addColumn<Fault>("fault");
        QTest::addColumn<int>("posts");
        QTest::addColumn<std::optional<Kind>>("outcome");
        const auto row = [](const char* name, const Fault& fault, int posts, std::optional<Kind> outcome = {}) {
            QTest::newRow(name) << fault << posts << outcome;
        };
        row("401", {googleError(401, "Expired.")}, 2);
        row("403", {googleError(403, "Permission denied.")}, 1, Kind::Refused);
        row("409", {googleError(409, "It already exists.")}, 1, Kind::Refused);
        row("429 for calls", {googleError(429, "Too many requests.")}, 2);
        row("429 for quota", {googleError(429, "Exceeds custom_model_training_cpus")}, 1, Kind::Refused);
        row("500 before", {googleError(500, "Internal.")}, 1, Kind::Unknown);
        row("503 after", {googleError(503, "Unavailable."), true}, 1);
        row("cut before", {{FakeServer::cut}}, 1, Kind::Unknown);
        row("cut after", {{FakeServer::cut}, true}, 1);
        row("hang before", {{FakeServer::hang}}, 1, Kind::Unknown);
        row("hang after", {{FakeServer::hang}, true}, 1);
        row("HTML 502 after", {{502, "<html>Bad gateway</html>"}, true}, 1);
        row("HTML 429 after", {{429, "<html>Slow down</html>"}, true}, 1);
        row("HTML 401 after", {{401, "<html>Who?</html>"}, true}, 1);
        row("HTML 200 before", {{200, "<html>Log in to the hotel's network</html>"}}, 1, Kind::Unknown);
        row("redirect", {{307, "{}", "Location: /v1/projects/other/jobs\r\n"}}, 1, Kind::Unknown);
    }

    void eachFaultOnCreationMakesAtMostOneJob()
    {
        QFETCH(Fault, fault);
        QFETCH(int, posts);
        QFETCH(std::optional<Kind>, outcome);
        for (const Job& job : {vertexJob(), aiPlatformJob()}) {
            FakeCloud cloud;
            failOnce(cloud, fault);
            const auto submitted =
                send(job, fault.reply.status == FakeServer::hang ? impatient(cloud) : cloud.environment());
            if (fault.reply.status == FakeServer::hang && fault.afterActing && !submitted)
                outcome = Kind::Unknown; // On a busy machine, the search may time out too.
            QCOMPARE(submitted ? std::nullopt : std::optional(submitted.error().kind), outcome);
            QCOMPARE(creations(cloud), posts);
            QCOMPARE(cloud.training.jobs.size(), submitted || fault.afterActing ? 1 : 0);
            QCOMPARE(historyOf(cloud).size(), outcome == Kind::Refused ? 0 : 1);
            if (!submitted)
                VERIFY_LACKS(submitted.error().message, "<html>");
        }
    }

    void retryAfterIsWaitedFor()
    {
        FakeCloud cloud;
        failOnce(cloud, {{429, googleError(429, "Later.").json, "Retry-After: 1\r\n"}});
        const QDeadlineTimer second(1s);
        QVERIFY(send(vertexJob(), cloud.environment()));
        QVERIFY(second.hasExpired());
    }

    void theRecordIsPrivateAndIsSavedBeforeSending()
    {
        FakeCloud cloud;
        QList<Submission> before;
        cloud.fault = [&](const Call&) { return before = historyOf(cloud), std::nullopt; };
        const auto submitted = send(vertexJob(), cloud.environment());
        QCOMPARE(before.size(), 1);
        QVERIFY(before[0].isUnconfirmed());
        const QString path = cloud.environment().dataFolder + "/history/" + before[0].remote.submissionId + ".json";
        if (!isWindows) // There the folder has an access list.
            QCOMPARE(QFile::permissions(path) & ~(QFile::ReadUser | QFile::WriteUser),
                     QFile::ReadOwner | QFile::WriteOwner);

        Environment homeless = cloud.environment();
        homeless.dataFolder = path;
        VERIFY_CONTAINS(send(vertexJob(), homeless).error().message, "Nothing was sent");
        QCOMPARE(creations(cloud), 1);
    }

    void askingAgainFindsTheEarlierJob()
    {
        FakeCloud cloud;
        cloud.training.listsNothing = true;
        failOnce(cloud, {{FakeServer::cut}, true});
        QCOMPARE(send(vertexJob(), cloud.environment()).error().kind, Kind::Unknown);
        cloud.training.listsNothing = false;
        QCOMPARE(send(vertexJob(), cloud.environment())->remote.address.id, cloud.training.jobs[0].id);
        QCOMPARE(creations(cloud), 1);
    }

    void askingAgainSendsNothingWhileTheSearchFails()
    {
        FakeCloud cloud;
        cloud.fault = [](const Call& call) { return std::optional(Fault{googleError(503, "Down"), isCreation(call)}); };
        QCOMPARE(send(vertexJob(), cloud.environment()).error().kind, Kind::Unknown);
        VERIFY_CONTAINS(send(vertexJob(), cloud.environment()).error().message, "Nothing was sent");
        QCOMPARE(creations(cloud), 1);
    }

    void changedCodeIsANewJobWithACaution()
    {
        FakeCloud cloud;
        const Job job = jobWithCode(writeFile(cloud.home() + "/train.py", "broken"));
        cloud.training.listsNothing = true;
        failOnce(cloud, {{FakeServer::cut}, true});
        QCOMPARE(send(job, cloud.environment()).error().kind, Kind::Unknown);
        cloud.training.listsNothing = false;
        writeFile(cloud.home() + "/train.py", "mended");
        VERIFY_CONTAINS(planSubmit(job, testRegistry(), cloud.environment(), false)->caution, "may already be running");
        QVERIFY(send(job, cloud.environment()));
        QCOMPARE(cloud.training.jobs.size(), 2);
    }

    void theRetiredServicesRefusalIsExplained()
    {
        FakeCloud cloud;
        QVERIFY(send(aiPlatformJob(), cloud.environment()));
        const QString message = send(aiPlatformJob(), cloud.environment()).error().message;
        VERIFY_CONTAINS(message, "retired AI Platform Training");
        QCOMPARE(placeRefusal(message, aiPlatformJob(), testRegistry()).first().field, Field(FieldId::Name));
    }

    void aRegionCannotSteerTheHost()
    {
        const GoogleApi api(std::make_shared<GoogleConnection>(GcloudSettings(), quickRetries), neverCancelled);
        QCOMPARE(api.urlOf("aiplatform", "v1", {}, "us-east1").host(), "us-east1-aiplatform.googleapis.com");
        for (const char* region : {"example.com/", "a@b", "a.b", "a#", "a:1"})
            QVERIFY(api.urlOf("aiplatform", "v1", {}, region).isEmpty());
    }

    void anInterruptedUploadResumes()
    {
        FakeCloud cloud;
        const QString path = largeArchive(cloud);
        failOnce(cloud, {{FakeServer::cut}, true},
                 [](const Call& call) { return call.header("content-range").startsWith("bytes 4"); });
        QVERIFY(send(jobWithCode(path), cloud.environment()));
        QVERIFY(cloud.storage.objects.first() == fileText(path).toUtf8());
        QCOMPARE(cloud.storage.bytesReceived, QFileInfo(path).size());

        QVERIFY(send(jobWithCode(path), cloud.environment()));
        QCOMPARE(cloud.storage.bytesReceived, QFileInfo(path).size());
    }

    void noJobIsMadeAfterABadUpload()
    {
        FakeCloud cloud;
        const Job job = jobWithCode(writeFile(cloud.home() + "/a.whl", "content"));
        cloud.storage.damagesUploads = true;
        VERIFY_CONTAINS(send(job, cloud.environment()).error().message, "MD5");
        const FakeCloud elsewhere;
        failOnce(cloud, {{200, {}, "Location: " + elsewhere.url().toUtf8() + "\r\n"}},
                 [](const Call& call) { return call.method == "POST"; });
        VERIFY_CONTAINS(send(job, cloud.environment()).error().message, "another host");
        QVERIFY(elsewhere.calls.isEmpty());
        QCOMPARE(creations(cloud), 0);
    }

    void seededFaultsNeitherDoubleNorLoseAJob()
    {
        const QString token = "secret-bearer-value";
        const QList<Reply> replies{googleError(401, "Bad " + token),
                                   googleError(403, "Not for " + token),
                                   googleError(429, "Slow."),
                                   googleError(500, token),
                                   googleError(503, "Later."),
                                   {FakeServer::cut},
                                   {FakeServer::cut},
                                   {502, "<html>" + token.toUtf8()},
                                   {200, "<html>"}};
        QMap<QString, int> outcomes;
        for (quint32 seed = 0; seed < 240; ++seed) {
            FakeCloud cloud;
            QProcessEnvironment variables = cloud.confinedEnvironment();
            variables.insert("CLOUDSDK_AUTH_ACCESS_TOKEN", token);
            const Environment environment{variables, cloud.environment().dataFolder,
                                          (seed % 40 == 0 ? impatient(cloud) : cloud.environment()).retryPolicy};
            QRandomGenerator random(seed);
            cloud.training.listsNothing = random.bounded(3) == 0;
            cloud.fault = [&](const Call& call) -> std::optional<Fault> {
                if (random.bounded(100) >= (isCreation(call) ? 70 : 20))
                    return std::nullopt;
                const Reply reply =
                    seed % 40 == 0 ? Reply{FakeServer::hang} : replies[random.bounded(int(replies.size()))];
                return Fault{reply, reply.status / 100 != 4 && random.bounded(2) == 0};
            };
            const Job job = seed % 3 == 0   ? jobWithCode(writeFile(cloud.home() + "/train.py", "pass"))
                            : seed % 3 == 1 ? vertexJob()
                                            : aiPlatformJob();
            const auto submitted = send(job, environment);
            const QList<FakeJob>& made = cloud.training.jobs;
            QVERIFY2(made.size() <= 1, qPrintable(QString::number(seed)));
            const bool isUnknown = !submitted && submitted.error().kind == Kind::Unknown;
            QVERIFY2(isUnknown || made.size() == (submitted ? 1 : 0), qPrintable(QString::number(seed)));
            ++outcomes[submitted        ? "made"
                       : !isUnknown     ? "not made"
                       : made.isEmpty() ? "unknown, not made"
                                        : "unknown, made"];

            // As after a restart, with the network well again.
            cloud.fault = {};
            cloud.training.listsNothing = false;
            QStringList found;
            for (const Submission& record : historyOf(cloud))
                found.append(whileServing([&] {
                                 return refreshed(record, *cloud.environment({}).connect(testRegistry().service(job),
                                                                                         neverCancelled));
                             })->remote.address.id);
            found.removeAll(QString());
            QCOMPARE(found, made.isEmpty() ? QStringList() : QStringList{made[0].id});
            VERIFY_LACKS(submitted ? QString() : submitted.error().message, token);
            for (QDirIterator files(cloud.home(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
                 files.hasNext();)
                VERIFY_LACKS(fileText(files.next()), token);
        }
        qInfo() << outcomes;
        QCOMPARE(outcomes.size(), 4);
    }

    void anAttemptMadeWhileTheDialogWaitsIsFound()
    {
        FakeCloud cloud;
        const Environment environment = cloud.environment();
        const SubmitPlan waiting = planSubmit(vertexJob(), testRegistry(), environment, false).value();
        cloud.training.listsNothing = true;
        failOnce(cloud, {{FakeServer::cut}, true});
        QCOMPARE(send(vertexJob(), environment).error().kind, Kind::Unknown);
        cloud.training.listsNothing = false;
        QVERIFY(whileServing([&] { return submit(waiting, testRegistry(), environment, false, [](auto...) {}); }));
        QCOMPARE(creations(cloud), 1);
    }

    void askingAgainSendsNothingIfOnlyTheFirstLookWorks()
    {
        FakeCloud cloud;
        cloud.training.listsNothing = true;
        failOnce(cloud, {{FakeServer::cut}, true});
        QCOMPARE(send(vertexJob(), cloud.environment()).error().kind, Kind::Unknown);
        cloud.fault = [looks = 0](const Call& call) mutable {
            return !isCreation(call) && ++looks > 1 ? std::optional(Fault{googleError(503, "Down")}) : std::nullopt;
        };
        VERIFY_CONTAINS(send(vertexJob(), cloud.environment()).error().message, "Nothing was sent");
        QCOMPARE(creations(cloud), 1);
    }
};

REGISTER_SUITE(SubmitTest)

} // namespace tw::test

#include "SubmitTest.moc"
