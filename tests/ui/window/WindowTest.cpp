#include "tests/support/JobGenerator.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/panels/ClusterView.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedWidget>
#include <QTextBlock>

namespace tw::test {

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void saveWritesAJobFileAndLeavesTheOpenedConfigAlone()
    {
        Driver ui;
        ui.open("config.yaml", guideExampleYaml());
        ui.type("workerCount", "5");
        QVERIFY(ui.window.isWindowModified());
        ui.prompts.path = ui.folder.filePath("mine.yaml");
        ui.press(QKeySequence::Save);
        QVERIFY(!ui.window.isWindowModified());
        QVERIFY(jobFrom(fileText(ui.prompts.path)) == ui.job());
        QCOMPARE(fileText(ui.folder.filePath("config.yaml")), guideExampleYaml());
    }

    void aFileThatCannotBeOpenedLosesNothing()
    {
        Driver ui;
        ui.choose("framework", "xgboost");
        const Job before = ui.job();
        ui.open("newer.yaml", "# a comment\ntrainwright: 7\n");
        VERIFY_CONTAINS(ui.prompts.told, "Line 2: This job was saved by a newer Trainwright");
        QVERIFY(ui.job() == before);
    }

    void unsavedChangesAreNotDroppedUnasked()
    {
        Driver ui;
        ui.choose("framework", "xgboost");
        ui.prompts.unsaved = Prompts::Unsaved::Cancel;
        ui.press(QKeySequence::New);
        QVERIFY(!ui.window.close());
        ui.prompts.unsaved = Prompts::Unsaved::Save;
        ui.prompts.path = ui.folder.filePath("no/such/folder.yaml");
        QVERIFY(!ui.window.close());
        QCOMPARE(ui.job().wizard.framework, Framework::XGBoost);
    }

    void aSecretIsMaskedAndAskedAbout()
    {
        Driver ui;
        ui.open("job.json",
                exported(vertexJob("containerSpec: {command: [run, --password=hunter2hunter2]}"), ExportKind::Json));
        ui.goTo(Step::Review);
        VERIFY_LACKS(ui.textIn("central"), "hunter2");
        ui.useExport(ExportKind::Yaml);
        VERIFY_CONTAINS(ui.prompts.told, "looks like a secret");
        VERIFY_LACKS(ui.prompts.told, "hunter2");
    }

    void whereGcloudCannotSendTheWindowSaysSo()
    {
        Driver ui;
        ui.open("job.json",
                exported(vertexPools({"diskSpec: {bootDiskSizeGb: 200}", "", "replicaCount: 1"}), ExportKind::Json));
        ui.goTo(Step::Review);
        ui.click("export_command");
        QVERIFY(!ui.find("copyExport")->isEnabled());
        VERIFY_CONTAINS(qobject_cast<QPlainTextEdit*>(ui.find("preview"))->toPlainText(),
                        "The Python export can send it.");
        ui.click("export_yaml");
        VERIFY_CONTAINS(ui.textIn("aboutExport"), "gcloud will reject this file");
    }

    void showingAJobNeverChangesItAndFitsASmallWindow()
    {
        Driver ui;
        ui.window.resize(1024, 700);
        ui.click("toggleExport");
        JobGenerator generator(7);
        for (int i = 0; i < 40; ++i) {
            const Job job = generator.anyJob();
            ui.window.document().replace(job);
            QStringList beside;
            for (int step = 1; step <= 6; ++step) {
                ui.click(QString("step%1").arg(step));
                const auto* page =
                    qobject_cast<QScrollArea*>(qobject_cast<QStackedWidget*>(ui.find("pages"))->currentWidget());
                QVERIFY2(page->horizontalScrollBar()->maximum() == 0,
                         qPrintable(QString::number(step) + exported(job, ExportKind::JobFile)));
                if (step < 6)
                    beside.append(ui.textIn("pages"));
            }
            QVERIFY(ui.job() == job);
            QVERIFY2(ui.window.isActiveWindow(), "A stray window was shown");
            QCOMPARE(ui.window.size(), QSize(1024, 700));
            COMPARE_TEXT(qobject_cast<QPlainTextEdit*>(ui.find("preview"))->toPlainText() + '\n',
                         exported(job, ExportKind::Yaml));
            for (const Finding& finding : ui.window.document().findings())
                QVERIFY2(beside.join(' ').contains(finding.message.simplified())
                             || beside.join(' ').contains("more are in the list"),
                         qPrintable(finding.message));
        }
        for (const QLabel* label : ui.window.findChildren<QLabel*>())
            QVERIFY2(label->textFormat() == Qt::PlainText, qPrintable(label->text()));
    }

    void theExportShowsEveryTabInASmallWindowAndCanWrap()
    {
        Driver ui;
        ui.window.resize(1024, 700);
        ui.window.document().replace(vertexJob("replicaCount: 1"));
        ui.goTo(Step::Machines);
        ui.click("toggleExport");
        QVERIFY(ui.settings.value("showsExport").toBool());
        const QWidget* tabs = ui.find("exportTabs");
        QTRY_VERIFY(tabs->width() >= tabs->sizeHint().width());
        const auto* preview = qobject_cast<QPlainTextEdit*>(ui.find("preview"));
        QCOMPARE(preview->document()->firstBlock().lineCount(), 1);
        ui.press(QKeySequence("Alt+Z"));
        QTRY_VERIFY(preview->document()->firstBlock().lineCount() > 1);
        QVERIFY(ui.settings.value("wrapExport").toBool());
    }

    void reviewFitsWithoutScrolling()
    {
        const QTemporaryDir data;
        for (const Example& example : examples()) {
            Driver ui({.dataFolder = data.path()});
            ui.window.showHome();
            ui.click("example_" + example.id);
            ui.goTo(Step::Review);
            const auto* page =
                qobject_cast<QScrollArea*>(qobject_cast<QStackedWidget*>(ui.find("pages"))->currentWidget());
            QTRY_COMPARE(page->verticalScrollBar()->maximum(), 0);
        }
    }

    void rolesAppearWithTheSecondMachine()
    {
        Driver ui;
        ui.goTo(Step::Machines);
        VERIFY_LACKS(ui.textIn("wizard").toLower(), "master");
        QVERIFY(!ui.shows("workerCard") && !ui.shows("cluster"));
        ui.type("machinesInAll", "2");
        QVERIFY(ui.shows("workerCard") && ui.shows("cluster"));
    }

    void theDrawingStaysLegible()
    {
        for (qint64 machines = 1; machines <= 1000; ++machines) {
            const TileGrid grid = tileGridFor(machines, 150, 28);
            QVERIFY(grid.pitch >= 7 && grid.rows() * grid.pitch <= 48 && grid.machinesPerTile <= 10);
            QVERIFY(grid.tiles * grid.machinesPerTile >= machines
                    && (grid.tiles - 1) * grid.machinesPerTile < machines);
        }
    }
};

REGISTER_SUITE(WindowTest)

} // namespace tw::test

#include "WindowTest.moc"
