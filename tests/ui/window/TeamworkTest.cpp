#include "models/edit/Edits.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>

namespace tw::test {

class TeamworkTest : public QObject {
    Q_OBJECT

    static QString script() { return fileText(SOURCE_DIR "/tests/data/written/legacy.sh"); }

private slots:
    void aPastedScriptIsFilledInAndMoved()
    {
        Driver ui;
        QApplication::clipboard()->setText(script());
        ui.press(QKeySequence("Ctrl+Shift+V"));
        QTRY_VERIFY(ui.shows("fillIn"));
        ui.click("fillIn");
        ui.type("blank_N", "3");
        ui.click("applyBlanks");
        QCOMPARE(ui.job().pool(Role::Worker)->count, 3);
        QVERIFY(ui.job().code.args.contains("--epochs=3"));

        ui.click("moveToSuccessor");
        VERIFY_CONTAINS(ui.textIn("MoveDialog"), "Software: needs your choice runtime 2.10");
        QCOMPARE(ui.textIn("MoveDialog").count(" / h"), 2);
        ui.click("undoMove");
        QCOMPARE(ui.job().service, "ai-platform");
        ui.click("moveToSuccessor");
        ui.click("keepMove");
        QCOMPARE(ui.job().service, "vertex");
    }

    void aDroppedFileOpensAndShowsItsNotes()
    {
        Driver ui;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(
            writeFile(ui.folder.filePath("a.yaml"),
                      exported(with(vertexJob(), [](Job& job) { job.wizard.notes = "Mind <b>this</b>."; }),
                               ExportKind::JobFile)))});
        QDragEnterEvent enter(QPoint(9, 9), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&ui.window, &enter);
        QApplication::sendEvent(&ui.window, &drop);
        QTRY_VERIFY(ui.shows("notice"));
        VERIFY_CONTAINS(ui.textIn("notice"), "Mind <b>this</b>.");
    }

    void scriptsAndCommentsAreNotWrittenOver()
    {
        Driver ui;
        ui.open("run.sh", script());
        ui.prompts.agrees = true;
        ui.press(QKeySequence::Save);
        QCOMPARE(fileText(ui.prompts.path), script());

        const QString commented = exported(vertexJob(), ExportKind::JobFile) + "# mine\n";
        ui.open("job.yaml", commented);
        ui.prompts.agrees = false;
        ui.press(QKeySequence::Save);
        VERIFY_CONTAINS(ui.prompts.told, "lose its comments");
        QCOMPARE(fileText(ui.prompts.path), commented);
    }

    void aChangeFromOutsideIsNotWrittenOverUnasked()
    {
        Driver ui;
        ui.open("job.yaml", exported(vertexJob(), ExportKind::JobFile));
        const QString theirs = exported(aiPlatformJob(), ExportKind::JobFile);
        QTest::qWait(20);
        writeFile(ui.prompts.path, theirs);
        ui.press(QKeySequence::Save);
        VERIFY_CONTAINS(ui.prompts.told, "Replace the newer");
        QCOMPARE(fileText(ui.prompts.path), theirs);
    }

    void aSavedCommandIsAScriptThatOpensAgain()
    {
        Driver ui;
        ui.open("job.yaml", exported(vertexJob(), ExportKind::JobFile));
        ui.prompts.path = ui.folder.filePath("submit.sh");
        ui.trigger("Export the command…");
        QCOMPARE(fileText(ui.prompts.path), "#!/usr/bin/env bash\n" + exported(vertexJob(), ExportKind::Command));
        QVERIFY(isWindows || QFileInfo(ui.prompts.path).isExecutable());
        QCOMPARE(jobFrom(fileText(ui.prompts.path)).pools, vertexJob().pools);
    }

    void aDraftThatCannotBeWrittenIsReported()
    {
        const QTemporaryDir data;
        Driver ui({.dataFolder = writeFile(data.filePath("not-a-folder"), "")});
        ui.goTo(Step::Settings);
        ui.type("notes", "half done");
        QTRY_VERIFY(ui.shows("notice"));
        VERIFY_CONTAINS(ui.textIn("notice"), "Autosave failed");
        QCOMPARE(ui.job().wizard.notes, "half done");
    }

    void aTuningJobsTrialsAreEditable()
    {
        Driver ui;
        ui.open("tuning.yaml", fileText(SOURCE_DIR "/tests/data/written/tuning.yaml"));
        const double single = ui.window.document().cost().total.known;
        ui.goTo(Step::Settings);
        VERIFY_CONTAINS(ui.textIn("pages"), "It searches lr, layers, batch and size");
        ui.type("parallelTrials", "3");
        QCOMPARE(ui.window.document().cost().total.known, 3 * single);
    }

    void aPresetIsChosenAndHandedOn()
    {
        Driver ui;
        writeFile(ui.folder.filePath("team/big.yaml"),
                  "workerPoolSpecs: {machineSpec: {machineType: n1-highmem-8}, replicaCount: 1}");
        ui.prompts.path = ui.folder.filePath("team");
        ui.goTo(Step::Tier);
        ui.click("choosePresets");
        QTRY_VERIFY(ui.shows("preset_big"));
        ui.click("preset_big");
        QCOMPARE(hardwareOf(ui.job(), Role::Master).machine, "n1-highmem-8");
        ui.trigger("Export for a tea&mmate…");
        ui.click("writeHandover");
        VERIFY_CONTAINS(fileText(ui.prompts.path + '/' + ui.job().run.name + "/config.yaml"), "n1-highmem-8");
    }

    void theDraftComesBackUnlessItWasGivenUp()
    {
        const QTemporaryDir data;
        const Environment environment{.dataFolder = data.path()};
        {
            Driver crashed(environment);
            crashed.goTo(Step::Settings);
            crashed.type("notes", "half done");
            QTRY_VERIFY(
                fileText(
                    QDir(data.filePath("drafts")).entryInfoList({"*.yaml"}).value(0, QFileInfo(data.path())).filePath())
                    .contains("half done"));
        }
        Driver ui(environment);
        ui.window.recoverDraft();
        QCOMPARE(ui.job().wizard.notes, "half done");
        QVERIFY(ui.window.close());
        QVERIFY(QDir(data.filePath("drafts")).isEmpty());
    }

    void theDraftOfAFileComesBackWhenThatFileIsOpened()
    {
        const QTemporaryDir data;
        const Environment environment{.dataFolder = data.path()};
        const QString path = writeFile(data.filePath("a.yaml"), exported(vertexJob(), ExportKind::JobFile));
        const QDir drafts(data.filePath("drafts"));
        {
            Driver killed(environment);
            killed.window.open(path);
            QTRY_COMPARE(killed.job(), vertexJob());
            killed.window.document().edit("", [](Job& job) { job.run.name = "edited"; });
            QTRY_VERIFY(QFileInfo::exists(drafts.path()) && !QDir(drafts.path()).entryList({"*.yaml"}).isEmpty());
        }
        Driver ui(environment);
        ui.open("other.yaml", exported(aiPlatformJob(), ExportKind::JobFile));
        QCOMPARE(ui.job(), aiPlatformJob());
        ui.window.open(path);
        QTRY_COMPARE(ui.job().run.name, "edited");
        VERIFY_CONTAINS(ui.textIn("notice"), "Your unsaved changes are back");
        ui.press(QKeySequence::Undo);
        QCOMPARE(ui.job(), vertexJob());
    }

    void aScriptWithSeveralJobsOffersTheChoice()
    {
        Driver ui;
        ui.open("sweep.sh", "for N in small large; do\n  gcloud ai custom-jobs create --display-name=$N "
                            "--worker-pool-spec=machine-type=n1-standard-4\ndone");
        QTRY_COMPARE(ui.job().run.name, "large");
        VERIFY_CONTAINS(ui.prompts.told, "Line 2: small\nn1-standard-4");
    }
};

REGISTER_SUITE(TeamworkTest)

} // namespace tw::test

#include "TeamworkTest.moc"
