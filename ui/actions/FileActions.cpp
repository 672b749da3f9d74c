#include "ui/actions/FileActions.h"

#include "models/base/Logging.h"
#include "models/base/Secrets.h"
#include "models/code/DockerContext.h"
#include "models/code/ProjectRoot.h"
#include "models/formats/TextFile.h"
#include "models/open/NearbyScripts.h"
#include "models/planning/HardwareEdits.h"
#include "models/store/JobFile.h"
#include "models/store/SafeWriting.h"
#include "ui/dialogs/Prompts.h"
#include "ui/document/Document.h"
#include "ui/widgets/Controls.h"

#include <QDir>
#include <QFileInfo>
#include <QMimeData>
#include <QProgressDialog>
#include <QSettings>

namespace tw {
namespace {

QString withPosition(const Finding& finding)
{
    const QString line = QString::number(finding.line);
    if (finding.cell > 0)
        return tr("Cell %1, line %2: %3").arg(QString::number(finding.cell), line, finding.message);
    return finding.line > 0 ? tr("Line %1: %2").arg(line, finding.message) : finding.message;
}

} // namespace

FileActions::FileActions(Document& document, Prompts& prompts, QSettings& settings, QWidget* window)
    : m_document(document), m_prompts(prompts), m_settings(settings), m_window(window)
{
}

QString FileActions::fileName() const
{
    return QFileInfo(m_path).fileName();
}

QString FileActions::pathBeside(const QString& name) const
{
    return m_path.isEmpty() ? name : QFileInfo(m_path).dir().filePath(name == fileName() ? "new-" + name : name);
}

bool FileActions::mayLeave()
{
    if (m_document.undoStack().isClean())
        return true;
    const Prompts::Unsaved answer = m_prompts.askAboutUnsaved(m_window);
    return answer == Prompts::Unsaved::Discard || (answer == Prompts::Unsaved::Save && save());
}

void FileActions::noteSubmitted()
{
    // A job that has a file stays modified, since the file lacks the changes.
    if (m_path.isEmpty())
        m_document.undoStack().setClean();
}

void FileActions::startNew()
{
    if (!mayLeave())
        return;
    m_path.clear();
    m_origin = Origin::Config;
    m_document.startNewJob();
    emit replaced(false);
}

bool FileActions::adopt(const Job& job)
{
    if (!mayLeave())
        return false;
    m_path.clear();
    m_origin = Origin::Config;
    m_document.replace(job);
    m_document.undoStack().resetClean();
    emit replaced(true);
    return true;
}

void FileActions::chooseAndOpen()
{
    if (const QString path = m_prompts.fileToOpen(m_window, tr("Open a job or a training script"),
                                                  tr("Jobs, configs and scripts (*.yaml *.yml *.json *.sh *.py *.ipynb "
                                                     "*.ps1 *.bat *.cmd *.md *.txt Makefile *.mk)"));
        !path.isEmpty())
        open(path);
}

void FileActions::chooseScript()
{
    if (const QString path = m_prompts.fileToOpen(m_window, tr("Choose your training script"),
                                                  tr("Scripts and Dockerfiles (*.py *.sh Dockerfile* *.dockerfile)"));
        !path.isEmpty())
        open(path);
}

void FileActions::chooseFolder()
{
    if (const QString path = m_prompts.folderToOpen(m_window, tr("Choose your project’s folder")); !path.isEmpty())
        open(path);
}

void FileActions::open(const QString& path)
{
    const QFileInfo chosen(path);
    if (const QString script = chosen.isDir() ? submittingScriptIn(path) : QString();
        !script.isEmpty()
        && m_prompts.confirmOr(
            m_window, tr("Open the job in %1?").arg(excerpt(script)),
            tr("This folder has a script that submits a job. Open it to start from its machines and arguments."),
            tr("Open that job"), tr("Use only the code")))
        return open(QDir(path).filePath(script));
    const bool isCode = chosen.isDir() || (chosen.isFile() && isDockerfile(path)) || isOnlyTrainingScript(path);
    if (!isCode)
        openInBackground(path, [path] { return readFile(path); });
    else if (chosen.isFile() || m_prompts.mayTakeFolder(m_window, path))
        startForCode(path);
}

void FileActions::startForCode(const QString& path)
{
    if (!mayLeave())
        return;
    m_path.clear();
    m_origin = Origin::Config;
    noteRecent(QFileInfo(path).absoluteFilePath());
    if (QFileInfo(path).isFile() && isDockerfile(path))
        m_document.startJobFor(locateDockerfile(path));
    else
        m_document.startJobFor(projectAround(path));
    emit replaced(false);
}

bool FileActions::canOpen(const QMimeData& data)
{
    return data.urls().value(0).isLocalFile() || !data.text().trimmed().isEmpty();
}

void FileActions::open(const QMimeData& data)
{
    if (const QUrl url = data.urls().value(0); url.isLocalFile())
        open(url.toLocalFile());
    else if (canOpen(data))
        openInBackground({}, [bytes = data.text().toUtf8()] { return bytes; });
    else
        m_prompts.tell(m_window, tr("There is nothing to paste"),
                       tr("Copy a config, a gcloud command or a Python dict first."));
}

void FileActions::openInBackground(const QString& path, const std::function<Result<QByteArray>()>& read)
{
    if (m_progress)
        closeProgress(m_progress);
    m_progress = showProgressIfSlow(m_window, tr("Opening the file…"));
    connect(m_progress, &QProgressDialog::canceled, this, [this] { m_opening = {}; });
    const QString folder = path.isEmpty() ? QString() : QFileInfo(path).absolutePath();
    m_opening = Task(
        [read, folder, &registry = m_document.registry()](TaskContext&) {
            return read().and_then([&](const QByteArray& bytes) { return openJob(bytes, registry, folder); });
        },
        [this, path](const Result<OpenedJob>& opened) {
            closeProgress(m_progress);
            qCInfo(logFiles).noquote() << "Opening a file of type" << QFileInfo(path).suffix()
                                       << (opened ? "worked" : "failed");
            finishOpening(path, opened);
        });
}

void FileActions::chooseAmong(const QString& path, const QList<OpenedJob>& jobs)
{
    QStringList entries;
    for (const OpenedJob& opened : jobs) {
        const Service& service = m_document.registry().service(opened.job);
        const QString hardware = describeHardware(service.cluster(opened.job).value(0).hardware, service.catalog());
        const QString name = opened.job.run.name.isEmpty() ? tr("No name") : excerpt(opened.job.run.name);
        const QString details = QStringList{opened.job.tuning ? tr("Tuning on %1").arg(hardware) : hardware,
                                            excerpt(opened.job.code.args.join(u' '))}
                                    .join("  ");
        entries.append(withPosition(opened.placed({.message = name, .line = opened.line})) + u'\n' + details.trimmed());
    }
    if (const int chosen =
            m_prompts.choose(m_window, tr("This file has several jobs. Which one do you want?"), entries, tr("Open"));
        chosen >= 0)
        finishOpening(path, jobs[chosen]);
}

void FileActions::finishOpening(const QString& path, const Result<OpenedJob>& opened)
{
    const QString name = path.isEmpty() ? tr("the text") : QFileInfo(path).fileName();
    if (!opened && isTrainingScript(path))
        return startForCode(path);
    if (!opened) {
        m_prompts.tell(m_window, path.isEmpty() ? tr("The text can’t be opened") : tr("%1 can’t be opened").arg(name),
                       withPosition({.message = opened.error().message, .line = opened.error().line}));
        return;
    }
    if (!opened->others.empty())
        return chooseAmong(path, opened->choices());
    if (!mayLeave())
        return;
    m_path = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    m_origin = opened->origin;
    m_modified = QFileInfo(m_path).lastModified();
    noteRecent(m_path);
    if (m_origin == Origin::Script && !path.isEmpty())
        m_scripts.append(QFileInfo(path).canonicalFilePath());
    m_document.replace(opened->job);
    if (path.isEmpty())
        m_document.undoStack().resetClean(); // No file holds it.
    emit replaced(true);

    QStringList remarks;
    if (const QString& notes = opened->job.wizard.notes; !notes.isEmpty())
        remarks.append(tr("Notes: %1").arg(maskSecrets(notes.left(600))));
    for (const Finding& finding : opened->findings)
        remarks.append(withPosition(opened->placed(finding)));
    const bool isPartial = m_origin == Origin::Config && opened->job.run.name.isEmpty();
    if (const QString script =
            isPartial && !path.isEmpty() ? submittingScriptIn(QFileInfo(path).path(), name) : QString();
        !script.isEmpty())
        remarks.append(
            tr("%1, in the same folder, submits this config. Open that to get the whole job.").arg(excerpt(script)));
    else if (isPartial)
        remarks.append(tr("This config has no name, project or framework, so fill those in. File > Save keeps "
                          "everything in a job file."));
    if (!remarks.isEmpty())
        m_document.notify(tr("About %1").arg(name), remarks);
    if (!path.isEmpty())
        emit fileOpened(canonicalPath());
}

bool FileActions::save()
{
    if (const QFileInfo file(m_path);
        m_origin == Origin::JobFile && file.exists() && file.lastModified() != m_modified
        && !m_prompts.confirm(
            m_window, tr("Replace the newer %1?").arg(file.fileName()),
            tr("Something else has changed it since you opened or saved it. File > Save as keeps both."),
            tr("Replace it")))
        return false;
    return m_origin == Origin::JobFile ? saveTo(m_path) : saveAs();
}

bool FileActions::saveAs()
{
    const QFileInfo origin(m_path.isEmpty() ? "job" : m_path);
    const QString suggestion =
        m_origin == Origin::JobFile ? m_path : origin.dir().filePath(origin.completeBaseName() + ".trainwright.yaml");
    const QString path = m_prompts.fileToSave(m_window, tr("Save the job"), suggestion);
    return !path.isEmpty() && saveTo(path);
}

bool FileActions::write(const QString& path, const QString& text)
{
    if (holdsJobFile(path)) {
        m_prompts.tell(m_window, tr("%1 was not changed").arg(QFileInfo(path).fileName()),
                       tr("It is a saved job. Choose another name."));
        return false;
    }
    return replaceFile(path, text);
}

bool FileActions::replaceFile(const QString& path, const QString& text)
{
    const QFileInfo file(path);
    if (file.exists() && m_scripts.contains(file.canonicalFilePath())) {
        m_prompts.tell(m_window, tr("%1 was not changed").arg(file.fileName()),
                       tr("It is a script that you opened, and holds more than the job. Choose another name."));
        return false;
    }
    if (wouldLoseComments(path, text + m_written.value(path))
        && !m_prompts.confirm(
            m_window, tr("Replace %1, and lose its comments?").arg(file.fileName()),
            tr("Trainwright does not keep comments. The job’s notes, on the Settings step, are the place for them."),
            tr("Replace it")))
        return false;
    if (const Result<void> result = saveFile(path, text); !result) {
        m_prompts.tell(m_window, tr("%1 was not saved").arg(file.fileName()), describeFailure(path, result.error()));
        return false;
    }
    m_written.insert(path, text);
    return true;
}

bool FileActions::saveTo(const QString& path)
{
    if (!replaceFile(path, writeJobFile(withPathsRelativeTo(m_document.job(), QFileInfo(path).absolutePath()))))
        return false;
    m_path = path;
    m_origin = Origin::JobFile;
    m_modified = QFileInfo(m_path).lastModified();
    m_document.undoStack().setClean();
    noteRecent(m_path);
    emit saved(path);
    return true;
}

QStringList FileActions::recentFiles() const
{
    return m_settings.value("recentFiles").toStringList();
}

void FileActions::noteRecent(const QString& path)
{
    QStringList paths = QStringList{path} + recentFiles();
    paths.removeDuplicates();
    paths.removeAll(QString());
    m_settings.setValue("recentFiles", paths.mid(0, 6));
}

QString FileActions::canonicalPath() const
{
    return QFileInfo(m_path).canonicalFilePath();
}

} // namespace tw
