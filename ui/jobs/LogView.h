#pragma once

#include "ui/jobs/LogModel.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QLineEdit;
class QTableView;

namespace tw {

class OptionBox;

/// A job's live log, with search and filters. It stays at the end until the user scrolls away.
class LogView : public QWidget {
    Q_OBJECT

public:
    LogView();

    /// With no follower, it shows `absence` in place of a log.
    void follow(std::unique_ptr<LogFollower> follower, const QString& absence = {});
    void noteJobEnded();

private:
    void setUpTable();
    void takeNews();
    void applyFilter();
    void showFilters();
    void showStatus();
    void copySelection();

    LogModel m_model;
    LogModel::Filter m_filter;
    std::unique_ptr<LogFollower> m_follower;
    QString m_state;
    QTimer m_timer;
    QLineEdit* m_search;
    OptionBox* m_severity;
    OptionBox* m_replica;
    QTableView* m_table;
    QLabel* m_status;
};

} // namespace tw
