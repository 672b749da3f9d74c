#pragma once

#include "models/workflow/Remedies.h"
#include "ui/Document.h"
#include "ui/submit/SubmitDialog.h"

#include <QPointer>
#include <QWidget>

class QMenu;

namespace tw {

class JobFiles;
class JobsWindow;
class Prompts;

/// Opens what deals with running jobs: Submit, the test run, the Jobs window, explanations and the image check.
class CloudActions : public QObject {
    Q_OBJECT

public:
    CloudActions(Document& document, JobFiles& files, Prompts& prompts, QWidget* window);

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
    void follow(Lead lead);

    Document& m_document;
    JobFiles& m_files;
    Prompts& m_prompts;

    QWidget* m_window;
    QPointer<JobsWindow> m_jobs;
};

} // namespace tw
