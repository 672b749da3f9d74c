#pragma once

#include "models/diagnose/Troubleshooting.h"
#include "ui/dialogs/SubmitDialog.h"
#include "ui/document/Document.h"

#include <QPointer>
#include <QWidget>

class QMenu;

namespace tw {

class FileActions;
class JobsWindow;
class Prompts;

/// Opens what deals with running jobs: Submit, the test run, the Jobs window, explanations and the image check.
class CloudActions : public QObject {
    Q_OBJECT

public:
    CloudActions(Document& document, FileActions& files, Prompts& prompts, QWidget* window);

    void addTo(QMenu* menu);
    void submit(SubmitDialog::Purpose purpose);
    void testLocally();
    void showJobs(const QString& submissionId = {});
    /// After a crash or a lost reply, shows the Jobs window, which looks for the job.
    void resumeUnconfirmed();
    /// False while a cancel is on its way.
    bool closeJobs();

signals:
    void preflightRequested();

private:
    void follow(FollowUpAction followUp);

    Document& m_document;
    FileActions& m_files;
    Prompts& m_prompts;

    QWidget* m_window;
    QPointer<JobsWindow> m_jobs;
};

} // namespace tw
