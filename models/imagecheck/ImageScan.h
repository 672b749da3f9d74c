#pragma once

#include "models/imagecheck/ImageSource.h"

#include <QMap>
#include <QTemporaryFile>

namespace tw {

struct ImageProblem {
    QString path; ///< Relative to the source.
    ImageVerdict verdict;
};

/// What a scan has found so far.
struct ImageScan {
    qint64 checked = 0;
    std::optional<qint64> total; ///< Unknown while the files are still being counted.
    QMap<ImageFault, qint64> faults;
    QList<ImageProblem> firstProblems;
    QString sample;  ///< What they were chosen from, if they are a sample.
    QString failure; ///< Why they could not be listed.
    bool finished = false;
    bool cancelled = false;
    std::shared_ptr<QTemporaryFile> report; ///< Every problem, as CSV. Set once it has finished.

    Result<void> saveReport(const QString& path) const;
};

/// Checks a source's images on all cores, and blocks. `onProgress` is called about ten times a second, from any thread.
/// Files are listed as they are needed and the report is kept on disk, so memory does not grow with the folder.
ImageScan scanImages(ImageSource& source, const Cancellation& cancelled,
                     const std::function<void(const ImageScan&)>& onProgress = {});

} // namespace tw
