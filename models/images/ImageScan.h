#pragma once

#include "models/images/ImageCheck.h"
#include "models/job/Result.h"

#include <QDirIterator>
#include <QMap>
#include <QMutex>
#include <QTemporaryFile>
#include <QThreadPool>

#include <atomic>
#include <optional>

namespace tw {

/// Checks every image under a folder, on all cores. It starts when made, and is cancelled when destroyed.
/// Files are listed as they are needed and the report is kept on disk, so memory does not grow with the folder.
class ImageScan {
public:
    struct Problem {
        QString path; ///< Relative to the folder.
        ImageVerdict verdict;
    };
    struct Progress {
        qint64 checked = 0;
        std::optional<qint64> total; ///< Unknown while the files are still being counted.
        QMap<ImageFault, qint64> faults;
        QList<Problem> firstProblems;
        bool finished = false;
        bool cancelled = false;
    };

    explicit ImageScan(const QString& folder);
    ~ImageScan();
    Q_DISABLE_COPY_MOVE(ImageScan)

    Progress progress() const;
    void cancel() { m_cancelled = true; }
    /// Every problem so far, as CSV.
    Result<void> saveReport(const QString& path);

private:
    void countImages();
    void checkImages();
    QString nextImage();

    QDir m_folder;
    mutable QMutex m_mutex;
    QDirIterator m_files;
    QTemporaryFile m_report;
    Progress m_progress;
    std::atomic<bool> m_cancelled = false;
    int m_running = 0;
    QThreadPool m_threads;
};

} // namespace tw
