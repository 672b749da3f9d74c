#pragma once

#include "models/images/ImageScan.h"

#include <QDialog>
#include <QTimer>

#include <memory>

class QLabel;
class QProgressBar;
class QPushButton;
class QTreeWidget;

namespace tw {

class Prompts;

/// Looks through a folder for images that would stop a job.
class ImageCheckDialog : public QDialog {
    Q_OBJECT

public:
    ImageCheckDialog(Prompts& prompts, QWidget* parent);

private:
    void chooseFolder();
    void showProgress();
    void saveReport();

    Prompts& m_prompts;
    std::unique_ptr<ImageScan> m_scan;
    QTimer m_timer;
    QLabel* m_folder;
    QLabel* m_summary;
    QProgressBar* m_bar;
    QTreeWidget* m_problems;
    QPushButton* m_stop;
    QPushButton* m_save;
};

} // namespace tw
