#pragma once

#include "models/imagecheck/ImageCheck.h"
#include "models/imagecheck/ImageSource.h"
#include "models/job/Result.h"

#include <QMap>
#include <QMutex>
#include <QTemporaryFile>
#include <QThreadPool>

#include <atomic>
#include <optional>

namespace tw {

/// Checks a source's images, on all cores. It starts when made, and is cancelled when destroyed.
/// Files are listed as they are needed and the report is kept on disk, so memory does not grow with the folder.
class ImageScan {
public:
    struct Problem {
        QString path; ///< Relative to the source.
        ImageVerdict verdict;
    };
    struct Progress {
        qint64 checked = 0;
        std::optional<qint64> total; ///< Unknown while the files are still being counted.
        QMap<ImageFault, qint64> faults;
        QList<Problem> firstProblems;
        QString sample;  ///< What they were chosen from, if they are a sample.
        QString failure; ///< Why they could not be listed.
        bool finished = false;
        bool cancelled = false;
    };

    explicit ImageScan(std::unique_ptr<ImageSource> source);
    ~ImageScan();
    Q_DISABLE_COPY_MOVE(ImageScan)

    Progress progress() const;
    void cancel();
    /// Every problem so far, as CSV.
    Result<void> saveReport(const QString& path);

private:
    void countImages();
    void checkImages();

    std::unique_ptr<ImageSource> m_source;
    mutable QMutex m_mutex;

    QTemporaryFile m_report;
    Progress m_progress;
    std::atomic<bool> m_cancelled = false;
    int m_running = 0;
    QThreadPool m_threads;
};

} // namespace tw
