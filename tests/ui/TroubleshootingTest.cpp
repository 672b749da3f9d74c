#include "models/workflow/Edits.h"
#include "tests/support/Jobs.h"
#include "tests/support/Process.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"

#include <QApplication>
#include <QClipboard>

namespace tw::test {

class TroubleshootingTest : public QObject {
    Q_OBJECT

private slots:
    void aPastedErrorIsExplainedAndFixed()
    {
        Driver ui;
        ui.click("step2");
        ui.click("tier_vertex_ONE_T4");
        ui.press(QKeySequence("Ctrl+E"));
        VERIFY_CONTAINS(ui.textIn("explanation"), "No log?");
        QTest::keyClicks(ui.find("errorText"), "RuntimeError: CUDA out of memory <b>");
        QTRY_VERIFY(
            ui.textIn("explanation")
                .contains("The GPU ran out of memory RuntimeError: CUDA out of memory <b> Lower the batch size"));
        ui.click("gpu-memory/fix0");
        QCOMPARE(hardwareOf(ui.job(), Role::Master).accelerator, "NVIDIA_L4");
        ui.click("copyReport");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "Suspected (gpu-memory)");
    }

    void withNoLogItLeadsToTheImageCheck()
    {
        Driver ui;
        ui.press(QKeySequence("Ctrl+E"));
        ui.click("checkImages");
        writeFile(ui.folder.filePath("data/cat.jpg"), "<html>");
        ui.prompts.path = ui.folder.filePath("data");
        ui.click("chooseImages");
        QTRY_COMPARE(ui.textIn("scanSummary"), "Checked 1 image: 1 corrupt.");
        ui.prompts.path = ui.folder.filePath("report.csv");
        ui.click("saveReport");
        VERIFY_CONTAINS(fileText(ui.prompts.path), "\"./cat.jpg\",\"corrupt\",\"a web page, not an image\"");
    }
};

REGISTER_SUITE(TroubleshootingTest)

} // namespace tw::test

#include "TroubleshootingTest.moc"
