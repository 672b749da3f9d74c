#include "models/images/ImageScan.h"

#include "models/job/Text.h"

#include <QSaveFile>

namespace tw {
namespace {

constexpr qsizetype mostProblemsKept = 1000;
constexpr auto imageFiles = QDir::Files | QDir::Hidden;

/// A spreadsheet would run a cell that starts like a formula, and a path with ./ before it never does.
QByteArray csvRow(const QString& path, const ImageVerdict& verdict)
{
    QStringList cells{"./" + path, faultName(verdict.fault), verdict.detail};
    for (QString& cell : cells)
        cell = u'"' + cell.replace(u'"', "\"\"") + u'"';
    return cells.join(u',').toUtf8() + '\n';
}

} // namespace

ImageScan::ImageScan(const QString& folder)
    : m_folder(folder), m_files(folder, imageFiles, QDirIterator::Subdirectories),
      m_running(QThread::idealThreadCount())
{
    if (m_report.open())
        m_report.write("path,problem,detail\n");
    const int workers = m_running;
    m_threads.setMaxThreadCount(workers + 1);
    m_threads.start([this] { countImages(); });
    for (int i = 0; i < workers; ++i)
        m_threads.start([this] { checkImages(); });
}

ImageScan::~ImageScan()
{
    cancel();
    m_threads.waitForDone();
}

void ImageScan::countImages()
{
    qint64 total = 0;
    for (QDirIterator files(m_folder.path(), imageFiles, QDirIterator::Subdirectories);
         files.hasNext() && !m_cancelled;)
        total += hasImageName(files.next()) ? 1 : 0;
    const QMutexLocker lock(&m_mutex);
    if (!m_cancelled)
        m_progress.total = total;
}

QString ImageScan::nextImage()
{
    while (true) {
        const QMutexLocker lock(&m_mutex);
        if (!m_files.hasNext())
            return {};
        if (m_cancelled) {
            m_progress.cancelled = true;
            return {};
        }
        if (QString path = m_files.next(); hasImageName(path))
            return path;
    }
}

void ImageScan::checkImages()
{
    for (QString path = nextImage(); !path.isEmpty(); path = nextImage()) {
        const ImageVerdict verdict = checkImageFile(path);
        const QMutexLocker lock(&m_mutex);
        ++m_progress.checked;
        if (verdict.fault == ImageFault::None)
            continue;
        const QString relative = m_folder.relativeFilePath(path);
        ++m_progress.faults[verdict.fault];
        m_report.write(csvRow(relative, verdict));
        if (m_progress.firstProblems.size() < mostProblemsKept)
            m_progress.firstProblems.append({relative, verdict});
    }
    const QMutexLocker lock(&m_mutex);
    m_progress.finished = --m_running == 0;
}

ImageScan::Progress ImageScan::progress() const
{
    const QMutexLocker lock(&m_mutex);
    return m_progress;
}

Result<void> ImageScan::saveReport(const QString& path)
{
    const QMutexLocker lock(&m_mutex);
    if (!m_report.isOpen() || m_report.error() != QFile::NoError || !m_report.seek(0))
        return failure(tr("The report could not be kept in the temporary folder: %1.").arg(m_report.errorString()));
    QSaveFile file(path);
    bool saved = file.open(QIODevice::WriteOnly);
    while (saved && !m_report.atEnd())
        saved = file.write(m_report.read(1 << 16)) > 0;
    m_report.seek(m_report.size());
    if (!saved || !file.commit())
        return failure(tr("The file can’t be saved: %1.").arg(file.errorString()));
    return {};
}

} // namespace tw
