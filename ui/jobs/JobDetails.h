#pragma once

#include "models/diagnose/Troubleshooting.h"
#include "models/edit/Edits.h"
#include "models/run/JobTracker.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTabBar;

namespace tw {

class ExplanationView;
class LogView;
class Prompts;

/// One job of the list: what can be done with it, its log, and why it failed.
class JobDetails : public QWidget {
    Q_OBJECT

public:
    JobDetails(JobTracker& jobs, const ServiceRegistry& registry, const Environment& environment, Prompts& prompts);

    /// Another job, or news of the same one.
    void showJob(const Submission& job);

signals:
    /// Open this job in the wizard, and then run the follow-up.
    void newJobChosen(const tw::Job& job, tw::FollowUpAction followUp);
    void problemFound(const QString& problem);

private:
    void connectButtons();
    void explainFailure();
    /// `change` is applied to the new job.
    void reuse(FollowUpAction followUp, const Edit& change = {});

    JobTracker& m_jobs;
    const ServiceRegistry& m_registry;
    const Environment& m_environment;
    Prompts& m_prompts;
    Submission m_job;
    QLabel* m_name;
    QLabel* m_about;
    QPushButton* m_cancel;
    QPushButton* m_forget;
    QPushButton* m_console;
    QPushButton* m_reuse;
    QTabBar* m_tabs;
    LogView* m_log;
    ExplanationView* m_explanation;
    Task m_explaining;
    Task m_fetching;
};

} // namespace tw
