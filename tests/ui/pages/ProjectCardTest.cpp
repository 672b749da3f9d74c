#include "tests/support/Process.h"
#include "tests/support/Projects.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"

#include <QApplication>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace tw::test {

class ProjectCardTest : public QObject {
    Q_OBJECT

    static constexpr int timeoutMs = 60'000;

    static void chooseScript(Driver& ui, const Project& project)
    {
        ui.goTo(Step::Code);
        ui.prompts.path = project.path("train.py");
        ui.click("chooseProjectScript");
        QTRY_VERIFY(ui.shows("showFiles") && ui.window.document().codeFacts().isUsable());
    }

    static void openTestRun(Driver& ui)
    {
        Preferences preferences;
        preferences.testPython = systemPython();
        ui.window.document().setPreferences(preferences);
        ui.goTo(Step::Review);
        ui.click("testLocally");
    }

private slots:
    void aScriptSetsTheFrameworkAndImageInOneStep()
    {
        const Project project({"train.py=import model", "model.py=import torch", "requirements.txt=timm"});
        Driver ui;
        const Job before = ui.job();
        chooseScript(ui, project);
        QTRY_VERIFY(ui.job().code.image.startsWith("pytorch/pytorch:"));
        VERIFY_CONTAINS(ui.textIn("projectCard"), "3 files");
        ui.press(QKeySequence::Undo);
        QVERIFY(ui.job() == before);
    }

    void filesMoveBetweenTheTwoLists()
    {
        const Project project({"train.py=", "large.md=" + QString(100, u'a'), ".gitignore=data", "data/a.csv=1"});
        Driver ui;
        chooseScript(ui, project);
        ui.click("showFiles");
        for (const QString list : {"leftOut", "packed"}) {
            auto* tree = qobject_cast<QTreeView*>(ui.find(list));
            QTRY_VERIFY(tree->model()->rowCount() > 0 && ui.window.document().codeFacts().isUsable());
            tree->setCurrentIndex(tree->model()->index(0, 0));
            ui.click(list + "Move");
        }
        QCOMPARE(ui.job().wizard.localProject.include, QStringList{"data"});
        QCOMPARE(ui.job().wizard.localProject.exclude, QStringList{"large.md"});
    }

    void aNewVariableScrollsIntoView()
    {
        Driver ui;
        ui.goTo(Step::Code);
        ui.click("envAdd");
        for (int i = 0; i < 20; ++i) {
            QTest::keyClicks(QApplication::focusWidget(), "a");
            ui.press(Qt::Key_Return);
        }
        QTRY_VERIFY(!QApplication::focusWidget()->visibleRegion().isEmpty());
    }

    void aFailedTestIsFixedAndRunAgain()
    {
        const Project project(
            {"train.py=open('model.pt', 'w').write(open('a.csv').read())", "a.csv=1", ".gitignore=*.csv"});
        Driver ui;
        chooseScript(ui, project);
        openTestRun(ui);
        VERIFY_CONTAINS(ui.textIn("TestRunDialog"), "This runs your code");
        ui.click("TestRunDialog/run");
        QTRY_VERIFY_WITH_TIMEOUT(ui.shows("testResult"), timeoutMs);
        VERIFY_CONTAINS(ui.textIn("testResult"), "a.csv is left out");
        ui.click("testResult/fix0");
        ui.click("TestRunDialog/run");
        QTRY_VERIFY_WITH_TIMEOUT(ui.shows("testResult"), timeoutMs);
        VERIFY_CONTAINS(ui.textIn("testResult"), "1 file would be kept model.pt");
    }

    void aTestCanBeStopped()
    {
        const Project project({"train.py=import time; print('<b>started'); time.sleep(300)"});
        Driver ui;
        chooseScript(ui, project);
        openTestRun(ui);
        ui.click("TestRunDialog/run");
        const auto* output = qobject_cast<QPlainTextEdit*>(ui.find("TestRunDialog/output"));
        QTRY_VERIFY_WITH_TIMEOUT(output->toPlainText().contains("<b>started"), timeoutMs);
        ui.click("TestRunDialog/close");
        QTRY_VERIFY_WITH_TIMEOUT(ui.shows("testResult"), timeoutMs);
        VERIFY_CONTAINS(ui.textIn("testResult"), "You canceled the test");
    }
};

REGISTER_SUITE(ProjectCardTest)

} // namespace tw::test

#include "ProjectCardTest.moc"
