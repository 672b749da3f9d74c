#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Suite.h"

#include <QTest>

namespace tw::test {

class TrialsTest : public QObject {
    Q_OBJECT

    /// Tests one trial, which has each parameter's first value.
    static Finished rehearse(const QStringList& files, const QString& parameters, const QString& metric = "val_loss")
    {
        const Project project(files);
        Job job = project.job("train.py");
        job.tuning = {4, 1};
        job.tuning->rest.put(
            "studySpec",
            treeFrom(QString("{metrics: [{metricId: %1, goal: MINIMIZE}], parameters: [%2]}").arg(metric, parameters)));
        return run({CLI_PATH,
                    {"rehearse", "-", "--yes", "--json", "--python", systemPython()},
                    {},
                    exported(job, ExportKind::JobFile).toUtf8()});
    }

    static QString choice(const QString& name, const QString& value)
    {
        return QString("{parameterId: %1, categoricalValueSpec: {values: ['%2', other]}}, ").arg(name, value);
    }

private slots:
    void valuesArriveAsTheScriptTakesThem()
    {
        const QString script =
            "train.py=import argparse\np = argparse.ArgumentParser()\np.add_argument('-n', type=int)\n"
            "p.add_argument('--amp', action='store_true')\np.add_argument('--ema', action='store_true')\n"
            "p.add_argument('--bias', type=bool)\nprint(p.parse_args())";
        const QString parameters = choice("amp", "true") + choice("ema", "false") + choice("bias", "false")
                                   + "{parameterId: n, discreteValueSpec: {values: [128, 256]}}";
        VERIFY_CONTAINS(rehearse({script}, parameters).errors, "n=128, amp=True, ema=False, bias=False");
    }

    void hydraGetsNameEqualsValue()
    {
        const QString script = "train.py=import sys\nprint(sys.argv[1:])\nimport hydra\n"
                               "@hydra.main(config_path='conf', config_name='config')\ndef main(cfg): pass\nmain()";
        VERIFY_CONTAINS(rehearse({script, "conf/config.yaml=model:\n  width: 8"},
                                 "{parameterId: model.width, discreteValueSpec: {values: [16, 32]}}")
                            .errors,
                        "['model.width=16']");
    }

    void theMetricIsReadFromTheLog_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("value");
        const auto printing = [](const char* log) {
            return QString("print(open('" SOURCE_DIR "/tests/data/logs/%1.txt', newline='').read())").arg(log);
        };
        QTest::newRow("the last one") << "print('val_loss=3'); print('Val Loss: 0.25'); print('best_val_loss=9')"
                                      << "0.25";
        QTest::newRow("after a space") << "print('epoch 1 val loss 0.5')"
                                       << "0.5";
        QTest::newRow("Keras") << printing("keras") << "0.8918";
        QTest::newRow("not a number") << "print('val_loss=1'); print('val_loss=nan')"
                                      << "";
        QTest::newRow("the script's own report")
            << "import json, os\nf = os.environ['CLOUD_ML_HP_METRIC_FILE']\nos.makedirs(os.path.dirname(f))\n"
               "open(f, 'w').write(json.dumps({'val_loss': '7'}))\nprint('val_loss=1')"
            << "7";
    }

    void theMetricIsReadFromTheLog()
    {
        QFETCH(QString, code);
        QFETCH(QString, value);
        const Tree result = treeFrom(rehearse({"train.py=" + code}, choice("a", "b")).output);
        QCOMPARE(result.at("metric.value").text(), value);
        QCOMPARE(result.at("metric.seen").isTrue(), !value.isEmpty());
    }

    void aMisnamedMetricGetsTheFix()
    {
        const Tree result = treeFrom(rehearse({"train.py=print('epoch=1 eval_loss=0.5')"}, choice("a", "b")).output);
        QCOMPARE(result["fixes"].strings().value(0), "Use eval_loss as the metric");
    }
};

REGISTER_SUITE(TrialsTest)

} // namespace tw::test

#include "TrialsTest.moc"
