#pragma once

#include "models/presets/Examples.h"

#include <QScrollArea>

class QGridLayout;
class QLabel;
class QLayout;
class QVBoxLayout;

namespace tw {

class FileActions;
class JobTracker;

/// Where work starts: a place to drop code or a config, recent files, submitted jobs and examples.
class HomeScreen : public QScrollArea {
    Q_OBJECT

public:
    HomeScreen(const ServiceRegistry& registry, FileActions& files, const JobTracker& jobs, QWidget* parent);

signals:
    void pasteChosen();
    void exampleChosen(const tw::Example& example);
    /// Empty for the whole list.
    void jobChosen(const QString& submissionId);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addDropZone(QVBoxLayout* column);
    void addJobs(QVBoxLayout* column);
    void addExamples(QVBoxLayout* column);
    void showJobs();
    void showRecent();

    const ServiceRegistry& m_registry;
    FileActions& m_files;
    const JobTracker& m_jobs;
    QWidget* m_jobsSection = nullptr;
    QLabel* m_spending = nullptr;
    QGridLayout* m_jobRows = nullptr;
    QWidget* m_recentSection = nullptr;
    QLayout* m_recent = nullptr;
};

} // namespace tw
