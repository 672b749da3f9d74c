#include "ui/JobFiles.h"

#include "models/workflow/Export.h"
#include "models/workflow/Files.h"
#include "ui/Document.h"
#include "ui/dialogs/Prompts.h"

#include <QDir>
#include <QFileInfo>
#include <QFutureWatcher>
#include <QProgressDialog>
#include <QtConcurrent>
#include <QtConcurrentRun>

namespace tw {

JobFiles::JobFiles(Document& document, Prompts& prompts, QWidget* window)
    : m_document(document), m_prompts(prompts), m_window(window)
{
}

QString JobFiles::fileName() const
{
    return QFileInfo(m_path).fileName();
}

bool JobFiles::mayLeave()
{
    if (m_document.history().isClean())
        return true;
    const Prompts::Unsaved answer = m_prompts.askAboutUnsaved(m_window);
    return answer == Prompts::Unsaved::Discard || (answer == Prompts::Unsaved::Save && save());
}

void JobFiles::startNew()
{
    if (!mayLeave())
        return;
    m_path.clear();
    m_isJobFile = false;
    m_document.startNewJob();
    emit replaced(false);
}

bool JobFiles::adopt(const Job& job)
{
    if (!mayLeave())
        return false;
    m_path.clear();
    m_isJobFile = false;
    m_document.replace(job);
    m_document.history().resetClean();
    emit replaced(true);
    return true;
}

void JobFiles::chooseAndOpen()
{
    if (const QString path =
            m_prompts.fileToOpen(m_window, tr("Open a job"), tr("Jobs and configs (*.yaml *.yml *.json)"));
        !path.isEmpty())
        open(path);
}

void JobFiles::open(const QString& path)
{
    // The dialog shows only if reading is slow. Cancelling deletes it and its watcher, so the result goes unheard.
    auto* progress = new QProgressDialog(tr("Opening the file…"), tr("Cancel"), 0, 0, m_window);
    progress->setWindowModality(Qt::WindowModal);
    progress->setMinimumDuration(400);
    progress->setValue(0);
    auto* watcher = new QFutureWatcher<Result<Opened>>(progress);
    connect(progress, &QProgressDialog::canceled, progress, &QObject::deleteLater);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, path, progress, watcher] {
        const Result<Opened> opened = watcher->result();
        const bool cancelled = progress->wasCanceled();
        progress->cancel();
        progress->deleteLater();
        if (!cancelled)
            finishOpening(path, opened);
    });
    watcher->setFuture(QtConcurrent::run([path, &workbench = m_document.workbench()] {
        return readFile(path).and_then([&workbench](const QByteArray& bytes) { return openJob(bytes, workbench); });
    }));
}

void JobFiles::finishOpening(const QString& path, const Result<Opened>& opened)
{
    const QString name = QFileInfo(path).fileName();
    const auto placed = [](const QString& message, int line) {
        return line > 0 ? tr("Line %1: %2").arg(QString::number(line), message) : message;
    };
    if (!opened) {
        m_prompts.tell(m_window, tr("%1 can’t be opened").arg(name),
                       placed(opened.error().message, opened.error().line));
        return;
    }
    if (!mayLeave())
        return;
    m_path = QFileInfo(path).absoluteFilePath();
    m_isJobFile = opened->isJobFile;
    m_document.replace(opened->job);
    emit replaced(true);

    QStringList remarks;
    for (const Finding& finding : opened->findings)
        remarks.append(placed(finding.message, finding.line));
    if (!m_isJobFile && opened->job.run.name.isEmpty())
        remarks.append(tr("A config like this leaves the name, project and framework to you. File > Save keeps "
                          "everything, in a job file."));
    if (!remarks.isEmpty())
        emit m_document.noticed(tr("About %1").arg(name), remarks);
}

bool JobFiles::save()
{
    return m_isJobFile ? saveTo(m_path) : saveAs();
}

bool JobFiles::saveAs()
{
    const QFileInfo origin(m_path.isEmpty() ? "job" : m_path);
    const QString suggestion =
        m_isJobFile ? m_path : origin.dir().filePath(origin.completeBaseName() + ".trainwright.yaml");
    const QString path = m_prompts.fileToSave(m_window, tr("Save the job"), suggestion);
    return !path.isEmpty() && saveTo(path);
}

bool JobFiles::saveTo(const QString& path)
{
    const Result<void> result =
        saveFile(path, exportJob(m_document.job(), ExportKind::JobFile, m_document.workbench()).text);
    if (!result) {
        m_prompts.tell(m_window, tr("The job was not saved"), describeFailure(path, result.error()));
        return false;
    }
    m_path = path;
    m_isJobFile = true;
    m_document.history().setClean();
    emit saved(path);
    return true;
}

} // namespace tw
