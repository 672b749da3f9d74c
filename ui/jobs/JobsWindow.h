#pragma once

#include "ui/dialogs/Prompts.h"
#include "ui/jobs/JobDetails.h"
#include "ui/jobs/JobsModel.h"

class QCloseEvent;

class QLabel;
class QPushButton;
class QTreeView;

namespace tw {

class Document;

/// What was submitted here and the project's other jobs, in a window of its own.
class JobsWindow : public QWidget {
    Q_OBJECT

public:
    JobsWindow(const Document& document, Prompts& prompts, QWidget* parent);

    /// Lists the jobs where the wizard's job would run, and selects this submission, or else the newest job.
    void present(const QString& submissionId = {});

signals:
    void newJobChosen(const tw::Job& job, tw::FollowUpAction followUp);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QWidget* makeList();
    void showSelected();
    void showListing();
    void showProblem(const QString& problem);

    const Document& m_document;
    JobTracker m_tracker;
    JobsModel m_jobs;
    bool m_wantsToClose = false;
    QLabel* m_scope;
    QLabel* m_problem;
    QLabel* m_empty;
    QPushButton* m_more;
    QTreeView* m_list;
    JobDetails* m_details;
};

} // namespace tw
