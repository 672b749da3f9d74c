#include "ui/actions/CloudActions.h"

#include "models/presets/Preferences.h"
#include "ui/actions/FileActions.h"
#include "ui/dialogs/ExplainDialog.h"
#include "ui/dialogs/ImageCheckDialog.h"
#include "ui/dialogs/Prompts.h"
#include "ui/dialogs/TestRunDialog.h"
#include "ui/document/Document.h"
#include "ui/jobs/JobsWindow.h"

#include <QAction>
#include <QMenu>
#include <QSettings>

namespace tw {

CloudActions::CloudActions(Document& document, FileActions& files, Prompts& prompts, QWidget* window)
    : m_document(document), m_files(files), m_prompts(prompts), m_window(window)
{
}

void CloudActions::addTo(QMenu* menu)
{
    using Purpose = SubmitDialog::Purpose;
    menu->addAction(tr("&Submit…"), QKeySequence("Ctrl+Return"), this, [this] { submit(Purpose::Submit); });
    menu->addAction(tr("&Trial run…"), this, [this] { submit(Purpose::TrialRun); });
    menu->addAction(tr("Test on this &computer…"), this, &CloudActions::testLocally);
    QAction* upload = menu->addAction(tr("&Upload code…"), this, [this] { submit(Purpose::UploadCode); });
    connect(menu, &QMenu::aboutToShow, this,
            [this, upload] { upload->setEnabled(!codeSources(m_document.job()).isEmpty()); });
    menu->addSeparator();
    menu->addAction(tr("Show &jobs"), QKeySequence("Ctrl+J"), this, [this] { showJobs(); });
    menu->addAction(tr("&Explain an error…"), QKeySequence("Ctrl+E"), this, [this] {
        auto* dialog = new ExplainDialog(m_document, m_window);
        connect(dialog, &ExplainDialog::followUpChosen, this, &CloudActions::follow);
        dialog->show();
    });
    menu->addAction(tr("Check &images…"), this, [this] { follow(FollowUpAction::CheckImages); });
}

void CloudActions::submit(SubmitDialog::Purpose purpose)
{
    auto* dialog = new SubmitDialog(m_document, purpose, m_window);
    if (purpose == SubmitDialog::Purpose::Submit)
        connect(dialog, &SubmitDialog::created, &m_files, &FileActions::noteSubmitted);
    connect(dialog, &SubmitDialog::sent, this, &CloudActions::showJobs);
    connect(dialog, &SubmitDialog::followUpChosen, this, &CloudActions::follow);
    dialog->show();
}

void CloudActions::testLocally()
{
    if (const QString reason = reasonNotToTest(m_document.job(), m_document.registry()); !reason.isEmpty())
        m_prompts.tell(m_window, tr("This job can’t be tested here"), reason);
    else
        (new TestRunDialog(m_document, m_prompts, m_window))->show();
}

void CloudActions::showJobs(const QString& submissionId)
{
    if (!m_jobs) {
        m_jobs = new JobsWindow(m_document, m_prompts, m_window);
        connect(m_jobs, &JobsWindow::newJobChosen, this, [this](const Job& job, FollowUpAction followUp) {
            if (followUp != FollowUpAction::CheckImages) {
                if (!m_files.adopt(job))
                    return;
                m_jobs->close(); // A window manager keeps it above the wizard.
            }
            follow(followUp);
        });
    }
    m_jobs->present(submissionId);
}

bool CloudActions::closeJobs()
{
    return !m_jobs || m_jobs->close();
}

void CloudActions::resumeUnconfirmed()
{
    if (const auto earlier =
            recentUnconfirmed(History(m_document.environment().dataFolder), QDateTime::currentDateTimeUtc()))
        showJobs(earlier->remote.submissionId);
}

void CloudActions::follow(FollowUpAction followUp)
{
    if (followUp == FollowUpAction::Preflight)
        emit preflightRequested();
    else if (followUp == FollowUpAction::TrialRun)
        submit(SubmitDialog::Purpose::TrialRun);
    else if (followUp == FollowUpAction::CheckImages)
        (new ImageCheckDialog(m_document.environment(), m_prompts, m_window))->show();
}

} // namespace tw
