#include "tests/app/TrainingMachine.h"
#include "tests/support/Suite.h"

namespace tw::test {

/// What a run leaves in the bucket, however it ends.
class ResultsTest : public MachineSuite {
    Q_OBJECT

    /// The script's parent is the launcher, so it can act out the service's signals itself.
    static Finished runScript(const TrainingMachine& machine, const QString& code)
    {
        const Project project({"settings.txt=old", "untouched.txt=", "train.py=" + QString(R"(
import os, signal, sys, time, zipfile
from pathlib import Path
bucket = Path('/gcs/demo-bucket/out/results/1')
def save(name, text='whole'):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
def wait_until(condition):
    while not condition():
        time.sleep(0.05)
def signal_launcher(number):
    os.kill(os.getppid(), number)
    time.sleep(100)
)") + code});
        return machine.run(project.job());
    }

private slots:
    void filesAreKeptHoweverItEnds_data()
    {
        QTest::addColumn<QString>("ending");
        QTest::addColumn<int>("status");
        QTest::newRow("success") << "pass" << 0;
        QTest::newRow("failure") << "sys.exit(7)" << 7;
        QTest::newRow("killed for memory") << "os.kill(os.getpid(), signal.SIGKILL)" << 137;
        QTest::newRow("SIGTERM") << "signal_launcher(signal.SIGTERM)" << 143;
    }

    void filesAreKeptHoweverItEnds()
    {
        QFETCH(QString, ending);
        QFETCH(int, status);
        const TrainingMachine machine;
        QCOMPARE(runScript(machine, "save('out/model.pt'); save('settings.txt', 'new')\n" + ending).status, status);
        QCOMPARE(machine.results(), QStringList({"1/out/model.pt", "1/settings.txt"}));
        QCOMPARE(fileText(machine.outputPath("results/1/settings.txt")), "new");
    }

    void aScriptMaySaveWhenToldToStop()
    {
        const TrainingMachine machine;
        const Finished ran = runScript(machine, R"(
signal.signal(signal.SIGTERM, lambda *_: (time.sleep(0.3), save('last.pt'), sys.exit(0)))
signal_launcher(signal.SIGTERM))");
        QCOMPARE(ran.status, 0);
        QCOMPARE(machine.results(), QStringList{"1/last.pt"});
    }

    void whatIsFinishedIsCopiedAsItGoes()
    {
        const TrainingMachine machine;
        runScript(machine, R"(
half = open('half.pkl', 'w'); half.write('ha'); half.flush()
save('checkpoint-2/weights.bin'); optimizer = open('checkpoint-2/optimizer.bin', 'w')
save('checkpoint-1/weights.bin'); save('last.pt')
wait_until((bucket / 'last.pt').exists)
signal_launcher(signal.SIGKILL))");
        QCOMPARE(machine.results(), QStringList({"1/checkpoint-1/weights.bin", "1/last.pt"}));
    }

    void halfACheckpointNeverReplacesAWholeOne()
    {
        const TrainingMachine machine;
        const Finished ran = runScript(machine, R"(
save('model.pkl'); save('model.pt')
wait_until(lambda: (bucket / 'model.pkl').exists() and (bucket / 'model.pt').exists())
save('model.pt', 'PK\3\4 and no end')
half = open('model.pkl', 'w'); half.write('ha'); half.flush()
signal_launcher(signal.SIGTERM))");
        VERIFY_CONTAINS(ran.output, "model.pkl was only partly written");
        QCOMPARE(fileText(machine.outputPath("results/1/model.pkl")), "whole");
        QCOMPARE(fileText(machine.outputPath("results/1/model.pt")), "whole");
    }

    void onlyARestartPutsFilesBack()
    {
        const QString resume = "save('steps', Path('steps').read_text() + '+' if Path('steps').exists() else '+')";
        TrainingMachine machine;
        runScript(machine, resume);
        runScript(machine, resume);
        machine.variables["CLOUD_ML_JOB_ID"] = "2";
        runScript(machine, resume);
        machine.variables["CLOUD_ML_TRIAL_ID"] = "5";
        runScript(machine, resume);
        QCOMPARE(machine.results(), QStringList({"1/steps", "2-trial-5/steps", "2/steps"}));
        QCOMPARE(fileText(machine.outputPath("results/1/steps")), "++");
        QCOMPARE(fileText(machine.outputPath("results/2/steps")), "+");
        QCOMPARE(fileText(machine.outputPath("results/2-trial-5/steps")), "+");
    }

    void runsWithNoIdStayApart()
    {
        TrainingMachine machine;
        machine.variables.clear();
        for (int i = 0; i < 2; ++i)
            QCOMPARE(runScript(machine, "open('model.pt', 'x')").status, 0);
        QCOMPARE(machine.results().size(), 2);
    }

    void aCheckpointThatWasHalfCopiedIsNotPutBack()
    {
        const TrainingMachine machine;
        for (const QString name : {"step_1/a.bin", "step_2/a.bin", "step_2/.trainwright-unfinished"})
            writeFile(machine.outputPath("results/1/" + name), "x");
        VERIFY_CONTAINS(runScript(machine, "print('has', *Path().glob('step_*'))").output, "\nhas step_1\n");
    }

    void eachMachineHasItsOwnFolder()
    {
        TrainingMachine machine;
        runScript(machine, "save('model.pt'); save('log.txt')");
        machine.variables["CLUSTER_SPEC"] = R"({"task": {"type": "workerpool1", "index": 0}})";
        // After a restart every machine loads the checkpoint that the first one saved.
        QCOMPARE(runScript(machine, "open('model.pt'); save('log.txt', 'second')").status, 0);
        QCOMPARE(machine.results(), QStringList({"1-workerpool1-0/log.txt", "1/log.txt", "1/model.pt"}));
        QCOMPARE(fileText(machine.outputPath("results/1/log.txt")), "whole");
    }

    void anOutputFolderThatCannotBeWrittenStopsTheJobFirst()
    {
        const TrainingMachine machine;
        writeFile(machine.outputPath("results"), "a file");
        const Finished ran = runScript(machine, "print('trained')");
        VERIFY_CONTAINS(ran.output, "can't write to its output folder");
        VERIFY_LACKS(ran.output, "trained");
    }
};

REGISTER_SUITE(ResultsTest)

} // namespace tw::test

#include "ResultsTest.moc"
