#pragma once

#include "models/run/Environment.h"
#include "models/run/Follow.h"
#include "ui/Background.h"

#include <QAbstractTableModel>

#include <map>

namespace tw {

/// The jobs that were submitted here and the project's others, newest first. It keeps them up to date.
class JobsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, State, Submitted, Elapsed, CostSoFar, Where, Columns };

    JobsModel(const ServiceRegistry& registry, const Environment& environment);
    ~JobsModel() override;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(m_jobs.size()); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : Columns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    const Submission& at(int row) const { return m_jobs.at(row); }
    /// Below zero if there is none.
    int rowOf(const RemoteJob& job) const;

    /// Reads the history again, and the first page of the jobs in `place` if it has a region.
    void reload(const JobAddress& place);
    bool hasMore() const { return !m_nextPage.isEmpty(); }
    bool isListing() const { return m_isListing; }
    void listMore();
    /// Asks after the jobs that have not ended.
    void poll();
    void cancel(const Submission& job);
    bool isCancelling() const { return m_cancelling > 0; }
    void forget(const Submission& job);
    Remote& remoteFor(const QString& service);
    void abort();

signals:
    void listingChanged();
    /// Empty once calls work again.
    void troubled(const QString& problem);
    /// With the reason, if the service refused.
    void cancelAnswered(const QString& refusal);

private:
    void take(const Submission& job);
    void refresh(const Submission& job);

    const ServiceRegistry& m_registry;
    const Environment& m_environment;
    History m_history;
    QList<Submission> m_jobs;
    JobAddress m_place;
    QString m_nextPage;
    bool m_isListing = false;
    int m_listing = 0; ///< Counts reloads, so that a page of an earlier one is dropped.
    int m_pending = 0;
    int m_cancelling = 0;
    int m_polls = 0;
    bool m_hadTrouble = false;
    QStringList m_failing; ///< The names of the jobs whose last call failed.
    std::map<QString, std::unique_ptr<Remote>> m_remotes;
    std::vector<std::unique_ptr<Remote>> m_retired; ///< Calls may still be using them.
    Background m_background;
    Background m_urgent; ///< So that a cancel waits for no poll.
};

} // namespace tw
