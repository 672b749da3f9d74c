#include "models/diagnose/Reports.h"
#include "models/diagnose/Troubleshooting.h"
#include "models/presets/Examples.h"
#include "tests/support/JobGenerator.h"
#include "tests/support/Jobs.h"
#include "tests/support/Projects.h"
#include "tests/support/Suite.h"

namespace tw::test {

class ExplainTest : public QObject {
    Q_OBJECT

    static QList<std::pair<QString, QString>> examples()
    {
        const QString died = "\nThe replica workerpool0-0 exited with a non-zero status of 1.";
        return {
            {"quota", "ERROR: RESOURCE_EXHAUSTED: The following quota metrics exceed quota limits: "
                      "aiplatform.googleapis.com/custom_model_training_nvidia_l4_gpus"},
            {"quota", "The request for 2 K80 accelerators exceeds the allowed maximum of 0"},
            {"capacity", "Resources are insufficient in region: us-central1."},
            {"gpu-memory",
             "Traceback (most recent call last):\ntorch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2 GiB"
                 + died},
            {"host-memory", "The replica master 0 ran out-of-memory and exited with a non-zero status of 9(SIGKILL)."},
            {"host-memory", "The replica workerpool0-0 exited with a non-zero status of 137."},
            {"disk-full", "OSError: [Errno 28] No space left on device" + died},
            {"permissions", "You do not have permission to act as service_account: a@b.c"},
            {"api-off",
             R"({"error": {"status": "PERMISSION_DENIED", "message": "Vertex AI API has not been used in project 1 before or it is disabled."}})"},
            {"billing", "This API method requires billing to be enabled."},
            {"project", "Permission denied on resource project My Project."},
            {"sign-in", "You do not currently have an active account selected."},
            {"invalid-job", R"(Accelerator \"NVIDIA_TESLA_K80\" is not supported for machine type \"n1-standard-4\")"},
            {"service-retired", "AI Platform is deprecated. Use Vertex AI."},
            {"wrong-image", "exec /usr/bin/python: exec format error" + died},
            {"missing-module", "ModuleNotFoundError: No module named 'timm'" + died},
            {"arguments", "task.py: error: unrecognized arguments: --job-dir"},
            {"corrupt-data", "OSError: image file is truncated (3 bytes not processed)" + died},
            {"missing-data", "FileNotFoundError: [Errno 2] No such file or directory: 'data.csv'" + died},
            {"preemption", "The job failed with STOCKOUT"},
            {"time-limit", "The job was cancelled after its maximum running time."},
            {"time-limit preemption", "exited with a non-zero status of 143."},
            {"dependency-conflict", "ERROR: ResolutionImpossible" + died},
            {"gs-path", "FileNotFoundError: [Errno 2] No such file or directory: 'gs://b/model.pt'" + died},
            {"shared-memory", "RuntimeError: DataLoader worker (pid 9) is killed by signal: Bus error." + died},
            {"network", "RANGES_EXHAUSTED"},
            {"build-failed", "ERROR: failed to solve: the process did not complete successfully: exit code: 2"},
            {"secret-access", "[trainwright] Error: The secret hf for HF_TOKEN can't be fetched (status 403)." + died},
            {"service-fault", "Internal error occurred for the current attempt."},
            {"user-code", "Traceback (most recent call last):\n  File \"train.py\", line 3\nKeyError: 'label'" + died},
            {"", "exited with a non-zero status of 12."},
        };
    }
    static QString firstFix(const QString& cause, const Job& job)
    {
        return fixesForCause(cause, job, testRegistry()).value(0).title;
    }

private slots:
    void eachCauseIsFoundAlone()
    {
        QStringList untried = causeIds();
        for (const auto& [expected, text] : examples()) {
            QStringList found;
            for (const Cause& cause : explain("Starting\n" + text).causes) {
                found.append(cause.id);
                untried.removeAll(cause.id);
                QVERIFY(!cause.title.isEmpty() && !cause.advice.isEmpty());
                VERIFY_CONTAINS(QString(text).remove('\\'), cause.evidence);
            }
            QCOMPARE(found.join(' '), expected);
        }
        QCOMPARE(untried, QStringList());
    }

    void aTracebackIsQuotedByItsLastLine()
    {
        QCOMPARE(explain(R"(Traceback (most recent call last):\n  File \"t.py\"\nKeyError: 'label'\n)")
                     .causes.first()
                     .evidence,
                 "KeyError: 'label'");
    }

    void withNoMatchTheFirstErrorIsShown()
    {
        const Explanation explanation = explain("epoch 1\n\x1b[31mERROR\x1b[0m something odd\nFATAL the end");
        QVERIFY(explanation.causes.isEmpty());
        QCOMPARE(explanation.firstError, "ERROR something odd");
        QCOMPARE(explain("all is well").firstError, QString());
    }

    void fixesAnswerTheCause()
    {
        const Job t4 = vertexJob("machineSpec: {acceleratorType: NVIDIA_TESLA_T4, acceleratorCount: 1}",
                                 "scheduling: {strategy: SPOT}");
        QCOMPARE(firstFix("host-memory", t4), "Use n1-highmem-8 with 1 × T4");
        QCOMPARE(firstFix("gpu-memory", t4), "Use a2-highgpu-1g with 1 × A100 (40 GB per GPU)");
        QCOMPARE(firstFix("disk-full", t4), "Use a 400 GB disk");
        QCOMPARE(firstFix("capacity", t4), "Run in us-east1");
        QCOMPARE(firstFix("preemption", t4), "Use on-demand pricing");
        QCOMPARE(firstFix("time-limit", t4), "Set the time limit to 2 hours");
        QCOMPARE(
            firstFix("quota",
                     vertexJob(
                         "machineSpec: {machineType: g2-standard-8, acceleratorType: NVIDIA_L4, acceleratorCount: 1}")),
            "Use n1-standard-8 with 1 × T4 (16 GB per GPU)");
        QCOMPARE(firstFix("service-retired", aiPlatformJob()), "Move to Vertex AI");
        QCOMPARE(firstFix("gpu-memory", vertexJob()), QString());
    }

    void noFixAddsAnError()
    {
        JobGenerator generator(8);
        for (int i = 0; i < 100; ++i) {
            const Job job = generator.validJob();
            for (const QString& cause : causeIds()) {
                for (const Fix& fix : fixesForCause(cause, job, testRegistry()))
                    QVERIFY2(rulesAt(fix.appliedTo(job), Severity::Error).isEmpty(), qPrintable(fix.title));
            }
        }
    }

    void theLocalCommandRunsTheSameCodeWithoutSecrets()
    {
        const Job job = vertexJob("containerSpec: {command: [python, train.py], args: ['a b', --token, "
                                  "hunter2hunter2], env: [{name: MODE, value: x}]}");
        QCOMPARE(
            troubleshootingSteps(&job, testRegistry()).at(2).command,
            "docker run --rm -e MODE=x --entrypoint python gcr.io/demo-project/trainer train.py 'a b' --token '••••'");
        const Job python = aiPlatformJob();
        QCOMPARE(troubleshootingSteps(&python, testRegistry()).at(2).command, "python3 -m trainer.task");
    }

    void theReportHasNoNamesOrSecrets()
    {
        const QString text = "ERROR: runner@demo-project.iam.gserviceaccount.com does not have storage.objects.get "
                             "access to gs://private-data/x in demo-project, token ya29."
                             + QString(30, u'z');
        const QString report = supportReport(explain(text), vertexJob(), testRegistry());
        VERIFY_CONTAINS(report, "Master: 1 × n1-standard-8");
        VERIFY_CONTAINS(report, "storage.objects.get");
        for (const QString hidden : {"demo", "runner", "private-data", "zzz"})
            VERIFY_LACKS(report, hidden);
    }

    void theTellingErrorComesFirst_data()
    {
        QTest::addColumn<QString>("log");
        QTest::addColumn<QString>("cause");
        const auto traceback = [](const QString& error, const QString& file = "/app/train.py") {
            return "Traceback (most recent call last):\n  File \"" + file
                   + "\", line 7, in main\n    raise ValueError(x)\n" + error + '\n';
        };
        const auto row = [](const char* name, const QString& log, const QString& cause) {
            QTest::newRow(name) << log << cause;
        };
        const QString noise = traceback("ModuleNotFoundError: No module named 'pythonjsonlogger'");
        const QString wrapper =
            traceback("torch.distributed.elastic.multiprocessing.errors.ChildFailedError: \n=====\ntrain.py FAILED");
        const QString unexpected = "TypeError: f() got an unexpected keyword argument 'a'";

        row("noise at the start", noise + traceback("KeyError: 'label'"), "user-code");
        row("only noise", noise + "Replicas low on memory", "host-memory");
        row("a warning before", "a.py:3: UserWarning: FileNotFoundError was ignored\n" + traceback("KeyError: 1"),
            "user-code");
        row("an earlier traceback", traceback("FileNotFoundError: cache") + "going on\n" + traceback("KeyError: 1"),
            "user-code");
        row("torchrun",
            traceback("[rank1]: torch.OutOfMemoryError: CUDA out of memory.")
                + traceback("RuntimeError: Connection closed by peer") + wrapper,
            "gpu-memory");
        row("killed under torchrun", wrapper + "  traceback : Signal 9 (SIGKILL) received by PID 7", "host-memory");
        row("raised from",
            traceback("OSError: [Errno 28] No space left on device")
                + "The above exception was the direct cause of the following exception:\n"
                + traceback("RuntimeError: save failed"),
            "disk-full");
        row("in a library", traceback(unexpected, "/usr/lib/python3.12/site-packages/peft/a.py"),
            "dependency-conflict");
        row("in the user's code", traceback(unexpected), "user-code");
        row("TensorFlow's advice",
            "W Allocator (GPU_0_bfc) ran out of memory. The caller indicates that this is not a failure\n"
                + traceback("NameError: a"),
            "user-code");
        row("pip offline", "Retrying after [Errno 101] Network is unreachable\nNo matching distribution found for timm",
            "network");
        row("gcloud's own", "ERROR: (gcloud.ai.custom-jobs.create) unrecognized arguments: --lr", "invalid-job");
        row("an optional package", traceback("ImportError: Tokenizer requires the SentencePiece library"),
            "missing-module");
        row("the SDK's refusal", traceback("google.api_core.exceptions.InvalidArgument: 400 Field is wrong"),
            "invalid-job");
    }

    void theTellingErrorComesFirst()
    {
        QFETCH(QString, log);
        QFETCH(QString, cause);
        QCOMPARE(explain(log).causes.value(0).id, cause);
    }

    void theCodeMakesTheAdviceExact()
    {
        const Project project(
            {"train.py=import argparse, lib.net\nargparse.ArgumentParser().add_argument('--epochs')", "lib/net.py="});
        const CodeFacts facts = project.facts({.entry = "train.py"});
        const auto advice = [&facts](const QString& log) { return explain(log, facts).causes.value(0).advice; };
        VERIFY_CONTAINS(advice("error: unrecognized arguments: --epohcs=3"), "Did you mean --epochs?");
        VERIFY_CONTAINS(advice("No module named 'sklearn'"), "scikit-learn");
        VERIFY_CONTAINS(advice("Traceback (most recent call last):\n  File \"/w/lib/net.py\", line 4\n  File "
                               "\"/usr/lib/python3.12/json.py\", line 9\nKeyError: 1"),
                        "lib/net.py, line 4");
    }
};

REGISTER_SUITE(ExplainTest)

} // namespace tw::test

#include "ExplainTest.moc"
