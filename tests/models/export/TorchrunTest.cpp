#include "tests/support/Projects.h"
#include "tests/support/Suite.h"

namespace tw::test {

class TorchrunTest : public QObject {
    Q_OBJECT

private slots:
    void aContainersCommandIsWrappedOnlyWhereItCanBe_data()
    {
        QTest::addColumn<QString>("started");
        const QString torchrun = "torchrun --standalone --nproc_per_node=2 ";
        QTest::newRow("python t.py") << torchrun + "t.py";
        QTest::newRow("python -u -m t") << torchrun + "-m t";
        QTest::newRow("python t.py | --log a") << torchrun + "-- t.py --log a";
        QTest::newRow("python -X faulthandler t.py") << torchrun + "--no_python python -X faulthandler t.py";
        QTest::newRow("python | -u t.py") << torchrun + "--no_python python -u t.py";
        QTest::newRow("/opt/venv/bin/python t.py") << torchrun + "--no_python /opt/venv/bin/python t.py";
        for (const char* whole : {"torchrun t.py", "python -m torch.distributed.run t.py", "accelerate launch t.py",
                                  "bash -c prepare&&train"})
            QTest::newRow(whole) << whole;
    }

    void aContainersCommandIsWrappedOnlyWhereItCanBe()
    {
        QFETCH(QString, started);
        const QString typed = QTest::currentDataTag();
        Job job = gpuJob("n1-standard-8", "NVIDIA_TESLA_T4", 2);
        job.wizard.framework = Framework::PyTorch;
        job.wizard.launcher = true;
        job.code.command = typed.section(" | ", 0, 0).split(' ');
        job.code.args = typed.section(" | ", 1).split(' ', Qt::SkipEmptyParts);
        const Tree container = requestOf(job, testRegistry()).body.at("jobSpec.workerPoolSpecs[0].containerSpec");
        QCOMPARE((container["command"].strings() + container["args"].strings()).join(' '), started);
        QCOMPARE(findingOf(job, "launcher-nested").has_value(), started == typed);
    }
};

REGISTER_SUITE(TorchrunTest)

} // namespace tw::test

#include "TorchrunTest.moc"
