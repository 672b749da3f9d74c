#include "models/edit/Overrides.h"
#include "tests/app/TrainingMachine.h"
#include "tests/support/Suite.h"

namespace tw::test {

/// Starts projects with their request's own command, on a machine that has only the archive.
class LauncherTest : public MachineSuite {
    Q_OBJECT

    /// The part of PyTorch that the launcher meets. Its torchrun prints what it was given.
    static void addTorch(const TrainingMachine& machine, bool seesGpu)
    {
        machine.addToImage(
            "torch", "2.14.1",
            QString("from unittest.mock import Mock\ncuda = Mock(is_available=lambda: %1)\nones = Mock()")
                .arg(seesGpu ? "True" : "False"));
        writeFile(machine.extraPath("image/torch/distributed/run.py"), "import sys; print('torchrun', *sys.argv[1:])");
    }

    static Job twoPools(int gpus)
    {
        const QString machines =
            QString("machineSpec: {acceleratorType: NVIDIA_TESLA_T4, acceleratorCount: %1}").arg(gpus);
        return vertexPools({machines, "replicaCount: 2, " + machines});
    }

    const QString m_clusterSpec = R"({"cluster": {"workerpool0": ["first:2222"], "workerpool1": ["b:2222", "c:2222"]},)"
                                  R"( "task": {"type": "workerpool1", "index": 1}})";

private slots:
    void eachLayoutRuns_data()
    {
        QTest::addColumn<QString>("chosen");
        QTest::addColumn<QStringList>("files");
        const QString trained = "=print('trained')";
        QTest::newRow("a sibling") << "train.py" << QStringList{"train.py=import model", "model.py" + trained};
        QTest::newRow("a subfolder") << "scripts/fit.py"
                                     << QStringList{"scripts/fit.py=import beside, lib.model",
                                                    "scripts/beside.py=", "lib/model.py" + trained};
        QTest::newRow("src") << "src/demo/train.py"
                             << QStringList{"pyproject.toml=[project]\nname = 'demo'\nversion = '1.2'",
                                            "src/demo/__init__.py=from importlib.metadata import version\n"
                                            "assert version('demo') == '1.2'",
                                            "src/demo/train.py=from demo import model", "src/demo/model.py" + trained};
        QTest::newRow("src as a package")
            << "src/train.py"
            << QStringList{"src/__init__.py=", "src/train.py=from src import model", "src/model.py" + trained};
        QTest::newRow("relative imports")
            << "pkg/jobs/task.py"
            << QStringList{"pkg/__init__.py=", "pkg/jobs/__init__.py=", "pkg/jobs/task.py=from .. import model",
                           "pkg/model.py" + trained};
        QTest::newRow("relative imports with no __init__.py")
            << "" << QStringList{"trainer/task.py=from . import model", "trainer/model.py" + trained};
        QTest::newRow("files and dotfiles")
            << "train.py"
            << QStringList{"train.py=print(open('conf/v3.1/a.yaml').read() + open('.project-root').read())",
                           "conf/v3.1/a.yaml=trai", ".project-root=ned"};
        QTest::newRow("test.py") << "test.py" << QStringList{"test.py" + trained};
        QTest::newRow("__main__.py") << "__main__.py" << QStringList{"__main__.py" + trained};
        QTest::newRow("awkward names") << "mon modèle/it's 1.py" << QStringList{"mon modèle/it's 1.py" + trained};
        QTest::newRow("a shell script") << "run.sh"
                                        << QStringList{"run.sh=set -e\npython -m lib.train", "lib/train.py" + trained};
        QTest::newRow("a shell script saved on Windows")
            << "run.sh" << QStringList{"run.sh=#!/bin/bash\r\nset -e\r\npython a.py\r\n", "a.py" + trained};
        QTest::newRow("a setup.py that is not run")
            << "train.py" << QStringList{"train.py" + trained, "setup.py=raise SystemExit('built')"};
    }

    void eachLayoutRuns()
    {
        QFETCH(QString, chosen);
        QFETCH(QStringList, files);
        const Project project(files);
        Job job = with(vertexJob(), [](Job& any) { any.code.image.clear(); });
        QVERIFY(applyOverrides(job, {.code = project.path(chosen)}, testRegistry()));
        COMPARE_TEXT((rulesAt(job, Severity::Todo) + rulesAt(job, Severity::Warning)).join(' '), QString());
        const Finished ran = TrainingMachine().run(job);
        VERIFY_CONTAINS(ran.output, "\ntrained\n");
        VERIFY_LACKS(ran.output, "Installing");
        QCOMPARE(ran.status, 0);
    }

    void onlyTheArchiveCanBeSeen()
    {
        const Project project({"train.py=import os, sys; print('seen', os.path.exists(sys.argv[1]))"});
        const Job job = with(project.job(), [&](Job& any) { any.code.args = {project.path()}; });
        VERIFY_CONTAINS(TrainingMachine().run(job).output, "seen False");
    }

    void argumentsArriveWordForWord()
    {
        const QStringList words{"two words", "", "--torchrun", "--", "$HOME", "`id`", "*", "it's \"é\"", "a\nb", "-m"};
        for (const QString script :
             {"train.py=import sys; print(*sys.argv[1:], sep='|', end='|')", "train.sh=printf '%s|' \"$@\""}) {
            const Project project({script});
            const Job job = with(project.job(), [&](Job& any) { any.code.args = words; });
            VERIFY_CONTAINS(TrainingMachine().run(job).output, '\n' + words.join('|') + '|');
        }
    }

    void aGpuThatCannotBeSeenStopsTheJob()
    {
        const Project project({"train.py=import torch; print('trained')"});
        for (const bool seesGpu : {false, true}) {
            const TrainingMachine machine;
            addTorch(machine, seesGpu);
            const Finished ran = machine.run(project.job({}, gpuJob()));
            QCOMPARE(ran.output.contains("PyTorch can't see it"), !seesGpu);
            QCOMPARE(ran.output.contains("\ntrained\n"), seesGpu);
            QCOMPARE(ran.status, seesGpu ? 0 : 1);
        }
    }

    void severalGpusUseTorchrun()
    {
        const Project project({"train.py=import torch"});
        const TrainingMachine machine;
        addTorch(machine, true);
        Job job = project.job({}, gpuJob("n1-standard-16", "NVIDIA_TESLA_T4", 4));
        job.code.args = {"--log", "a"};
        VERIFY_CONTAINS(machine.run(job).output, "torchrun --nproc_per_node=4 --standalone -- train.py --log a\n");
    }

    void severalMachinesFindOneAnother()
    {
        const Project project({"train.py=import torch"});
        TrainingMachine machine;
        addTorch(machine, true);
        const Job job = project.job({}, twoPools(2));
        machine.variables.insert("CLUSTER_SPEC", m_clusterSpec);
        VERIFY_CONTAINS(machine.run(job, 1).output,
                        "--nproc_per_node=2 --nnodes=3 --node_rank=2 --master_addr=first --master_port=2222 ");
        machine.variables.insert({{"WORLD_SIZE", "3"}, {"RANK", "1"}, {"MASTER_ADDR", "m"}, {"MASTER_PORT", "7"}});
        VERIFY_CONTAINS(machine.run(job, 1).output, "--nnodes=3 --node_rank=1 --master_addr=m --master_port=7 ");
    }

    void torchrunStartsOnlyWhatNeedsIt_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("gpus");
        QTest::addColumn<bool>("isUsed");
        QTest::newRow("one GPU") << "train.py=import torch" << 1 << false;
        QTest::newRow("it needs its rank") << "train.py=import torch\nos.environ['LOCAL_RANK']" << 1 << true;
        QTest::newRow("it asks for its rank")
            << "train.py=import torch\nif os.getenv('RANK'): os.environ['LOCAL_RANK']" << 1 << false;
        QTest::newRow("it spawns") << "train.py=import torch\nmp.spawn(main)" << 2 << false;
        QTest::newRow("a shell script") << "train.sh=torchrun a.py" << 2 << false;
    }

    void torchrunStartsOnlyWhatNeedsIt()
    {
        QFETCH(QString, script);
        QFETCH(int, gpus);
        QFETCH(bool, isUsed);
        const Project project({script, "a.py=import torch"});
        const Job job = project.job(script.section('=', 0, 0), gpuJob("n1-standard-8", "NVIDIA_TESLA_T4", gpus));
        VERIFY_PRESENCE(exported(job, ExportKind::Json), "--torchrun", isUsed);
    }

    void tensorFlowGetsItsConfig()
    {
        const Project project({"train.py=import os, tensorflow; print(os.environ['TF_CONFIG'])"});
        TrainingMachine machine;
        machine.addToImage("tensorflow", "2.21.0", "from unittest.mock import Mock\nconfig = Mock()");
        machine.variables.insert("TF_CONFIG", m_clusterSpec);
        const Finished ran = machine.run(project.job({}, twoPools(1)), 1);
        VERIFY_CONTAINS(ran.output, m_clusterSpec);
        VERIFY_LACKS(ran.output, "torchrun");
    }
};

REGISTER_SUITE(LauncherTest)

} // namespace tw::test

#include "LauncherTest.moc"
