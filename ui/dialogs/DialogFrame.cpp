#include "ui/dialogs/DialogFrame.h"

#include "models/job/Text.h"
#include "ui/dialogs/Manual.h"
#include "ui/widgets/Theme.h"

#include <QAction>
#include <QScreen>
#include <QWidget>

namespace tw {

void setUpDialog(QWidget* window, const QString& objectName, const QString& title, int characters, int lines)
{
    window->setObjectName(objectName);
    window->setWindowTitle(title);
    window->setAttribute(Qt::WA_DeleteOnClose);
    const QSize room = window->screen()->availableSize() - QSize(space::xl, 2 * space::xl);
    window->resize(QSize(textWidth(characters), window->fontMetrics().height() * lines).boundedTo(room));

    const QMap<QString, QString> places{{"SubmitDialog", "submitting.md"},
                                        {"TestRunDialog", "test-run.md"},
                                        {"ProjectFilesDialog", "projects.md#what-is-uploaded"},
                                        {"JobsWindow", "submitting.md#the-jobs-window"},
                                        {"ExplainDialog", "troubleshooting.md"},
                                        {"ImageCheckDialog", "troubleshooting.md#check-images"},
                                        {"SizingDialog", "sizing.md"},
                                        {"FillInDialog", "sharing.md#blanks"},
                                        {"MoveDialog", "sharing.md#move-to-vertex-ai"},
                                        {"HandoverDialog", "sharing.md#export-for-a-teammate"},
                                        {"SettingsDialog", "sharing.md#team-presets"}};
    if (places.contains(objectName))
        window->addAction(tr("Manual"), QKeySequence(Qt::Key_F1), window,
                          [window, place = places[objectName]] { Manual::showPlace(place, window); });
}

} // namespace tw
