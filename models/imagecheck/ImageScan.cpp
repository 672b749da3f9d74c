#include "models/imagecheck/ImageScan.h"

#include "models/job/Text.h"

#include <QFile>
#include <QSaveFile>
#include <QThread>

namespace tw {
namespace {

constexpr qsizetype maxProblemsKept = 1000;

/// A spreadsheet would run a cell that starts like a formula, and a path with ./ before it never does.
QByteArray csvRow(const QString& path, const ImageVerdict& verdict)
{
    QStringList cells{"./" + path, faultName(verdict.fault), verdict.detail};
    for (QString& cell : cells)
        cell = u'"' + cell.replace(u'"', "\"\"") + u'"';
    return cells.join(u',').toUtf8() + '\n';
}

} // namespace

ImageScan::ImageScan(std::unique_ptr<ImageSource> source)
    : m_source(std::move(source)), m_running(QThread::idealThreadCount() + 1)
{
    if (m_report.open())
        m_report.write("path,problem,detail\n");
    const int workers = m_running - 1;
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

void ImageScan::cancel()
{
    m_cancelled = true;
    m_source->abort();
    const QMutexLocker lock(&m_mutex);
    m_progress.cancelled = m_progress.cancelled || !m_progress.finished;
}

void ImageScan::countImages()
{
    const Result<qint64> total = m_source->count(m_cancelled);
    const QMutexLocker lock(&m_mutex);
    m_progress.sample = m_source->describeSample();
    if (!m_cancelled && total)
        m_progress.total = *total;
    else if (!m_cancelled)
        m_progress.failure = total.error().message;
    m_progress.finished = --m_running == 0;
}

void ImageScan::checkImages()
{
    for (QString path; !m_cancelled && !(path = m_source->next(m_cancelled)).isEmpty();) {
        const ImageVerdict verdict = m_source->check(path);
        if (m_cancelled)
            break;
        const QMutexLocker lock(&m_mutex);
        ++m_progress.checked;
        if (verdict.fault == ImageFault::None)
            continue;

        ++m_progress.faults[verdict.fault];
        m_report.write(csvRow(path, verdict));
        if (m_progress.firstProblems.size() < maxProblemsKept)
            m_progress.firstProblems.append({path, verdict});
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
    if (!saved || !file.flush() || !file.commit())
        return failure(tr("The file can’t be saved: %1.").arg(file.errorString()));
    return {};
}

} // namespace tw
