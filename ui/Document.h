#pragma once

#include "models/cloud/GcloudSettings.h"
#include "models/workflow/Workbench.h"

#include <QObject>
#include <QUndoStack>

namespace tw {

/// The window's one job, with its history and what is known about it. Pages show it and send it edits.
class Document : public QObject {
    Q_OBJECT

public:
    /// Starts with a new job.
    Document(const Workbench& workbench, GcloudSettings gcloud);

    const Workbench& workbench() const { return m_workbench; }
    const GcloudSettings& gcloud() const { return m_gcloud; }
    const Job& job() const { return m_job; }
    const Service& service() const { return m_workbench.service(m_job); }
    const Catalog& catalog() const { return service().catalog(); }
    const QList<Finding>& findings() const { return m_findings; }
    const Cost& cost() const { return m_cost; }
    QUndoStack& history() { return m_history; }

    /// Makes one undoable step. Consecutive edits with the same non-empty `typedIn` are one step.
    void edit(const QString& title, const Edit& edit, const QString& typedIn = {});
    /// Turns the tier into a custom cluster, tells what differs, and asks for the Machines step.
    void customizeTier();
    /// Starts over with another job, and no history.
    void replace(const Job& job);
    void startNewJob();

signals:
    void changed();
    /// Something happened that the user should read.
    void noticed(const QString& heading, const QStringList& lines);
    void fieldRequested(const tw::Field& field);

private:
    class Change;
    void setJob(const Job& job);

    const Workbench& m_workbench;
    GcloudSettings m_gcloud;
    Job m_job;
    QList<Finding> m_findings;
    Cost m_cost;
    QUndoStack m_history;
};

} // namespace tw
