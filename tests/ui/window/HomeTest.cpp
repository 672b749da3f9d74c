#include "models/edit/Edits.h"
#include "models/presets/Examples.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QDropEvent>
#include <QMimeData>

namespace tw::test {

class HomeTest : public QObject {
    Q_OBJECT

private slots:
    void anExampleIsExportedWithNoAccount()
    {
        const QTemporaryDir data;
        Driver ui({.dataFolder = data.path()});
        ui.window.showHome();
        ui.click("example_one-gpu");
        ui.click("next");
        ui.type("project", "demo-project");
        ui.type("outputFolder", "gs://demo-bucket/out");
        ui.useExport(ExportKind::Command);
        QTRY_VERIFY(QApplication::clipboard()->text().contains("NVIDIA_TESLA_T4"));
        QCOMPARE(blockersAmong(testRegistry().check(ui.job())).size(), 0);
        const Job next = ui.window.document().freshJob();
        QCOMPARE(next.run.outputFolder, "gs://demo-bucket/" + next.run.name);
    }

    void everyExampleLacksOnlyAPlace()
    {
        const QTemporaryDir data;
        QCOMPARE(examples().size(), 6);
        for (const Example& example : examples()) {
            Job job = newJob(testRegistry(), QDateTime::currentDateTime());
            QVERIFY(applyExample(job, example, testRegistry(), data.path()));
            QCOMPARE(rulesAt(job, Severity::Error) + rulesAt(job, Severity::Todo),
                     QStringList({"project-missing", "output-missing"}));
            COMPARE_TEXT(rulesAt(job, Severity::Warning).join(' '), QString());
            QVERIFY(!findingOf(job, "model-fit") && !findingOf(job, "model-disk"));
        }
    }

    void anOpenedFileIsOfferedAgain()
    {
        Driver ui;
        ui.open("mine.yaml", guideExampleYaml());
        ui.press(QKeySequence::New);
        ui.window.showHome();
        ui.click("recent0");
        QTRY_VERIFY(ui.shows("workerCount"));
    }

    void homeIsOneClickAwayAndLosesNothing()
    {
        Driver ui;
        ui.goTo(Step::Settings);
        ui.type("name", "R&D");
        for (const bool usesEscape : {false, true}) {
            ui.click("home");
            QVERIFY(ui.shows("dropZone") && !ui.shows("name"));
            QCOMPARE(ui.textIn("backToJob"), "Back to R&&D ›");
            if (usesEscape)
                ui.press(Qt::Key_Escape);
            else
                ui.click("backToJob");
            QCOMPARE(ui.textIn("name"), "R&D");
        }
        QVERIFY(ui.window.windowTitle().startsWith("R&D"));
        ui.goTo(Step::Code);
        ui.click("back");
        QVERIFY(ui.shows("dropZone"));
    }

    void aDroppedScriptOrFolderStartsAJob()
    {
        const Project project({"train.py=import torch\ntorch.zeros(1).cuda()"});
        for (const QString& path : {project.path("train.py"), project.path()}) {
            Driver ui;
            ui.window.showHome();
            QMimeData data;
            data.setUrls({QUrl::fromLocalFile(path)});
            QDragEnterEvent enter(QPoint(9, 9), Qt::CopyAction, &data, Qt::LeftButton, {});
            QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
            QApplication::sendEvent(&ui.window, &enter);
            QApplication::sendEvent(&ui.window, &drop);
            QTRY_COMPARE(hardwareOf(ui.job(), Role::Master).accelerator, "NVIDIA_TESLA_T4");
            QCOMPARE(ui.job().wizard.localProject.entry, "train.py");
            QCOMPARE(ui.job().run.name, QDir(project.path()).dirName());
        }
    }
};

REGISTER_SUITE(HomeTest)

} // namespace tw::test

#include "HomeTest.moc"
