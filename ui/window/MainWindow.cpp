#include "ui/window/MainWindow.h"

#include "models/edit/Suggestions.h"
#include "models/run/Demo.h"
#include "models/run/SubmissionStatus.h"
#include "ui/dialogs/MoveDialog.h"
#include "ui/dialogs/Prompts.h"
#include "ui/jobs/JobsScreen.h"
#include "ui/widgets/Appearance.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"
#include "ui/window/HomeScreen.h"
#include "ui/window/WizardView.h"

#include <QApplication>
#include <QClipboard>
#include <QCloseEvent>
#include <QDragEnterEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QTimer>

namespace tw {

MainWindow::MainWindow(const ServiceRegistry& registry, Prompts& prompts, QSettings& settings,
                       const Environment& environment)
    : m_prompts(prompts), m_settings(settings), m_document(registry, environment, settings),
      m_files(m_document, prompts, settings, this), m_exporter(m_document, m_files, prompts, this),
      m_autosave(m_document), m_cloud(m_document, m_files, prompts, this)
{
    applyTheme(Appearance(settings.value("appearance").toInt()));
    setFont(QApplication::font());
    setAcceptDrops(true);
    resize(QSize(1280, 800).boundedTo(screen()->availableSize() - QSize(0, 2 * space::xl))); // Room for the title bar.
    restoreGeometry(settings.value("geometry").toByteArray());

    addFileMenu();
    addEditMenu();
    addViewMenu();
    m_cloud.addTo(menuBar()->addMenu(tr("&Jobs")));
    addHelpMenu();

    setCentralWidget(new QWidget);
    centralWidget()->setObjectName("central");
    QVBoxLayout* column = makeColumn(centralWidget(), 0, 0);
    m_topBar = new TopBar(m_document);
    m_screens = new QStackedWidget;
    column->addWidget(m_topBar);
    column->addWidget(m_screens, 1);
    connect(m_topBar, &TopBar::homeChosen, this, &MainWindow::showHome);
    connect(m_topBar, &TopBar::jobChosen, this, &MainWindow::showWizard);
    connect(m_topBar, &TopBar::accountChosen, &m_cloud, &CloudActions::showAccount);
    addAction(tr("Back to the job"), QKeySequence::Cancel, this, [this] {
        if (m_wizard && !m_wizard->isVisible())
            showWizard();
        else if (m_wizard)
            m_showsExport->setChecked(false);
    });

    connectDocument();
    connectJobs();
    showTitle();
}

MainWindow::~MainWindow()
{
    // Qt deletes children after the members, but they refer to the document and the actions.
    m_document.undoStack().disconnect(this);
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child->isWindow() && child->testAttribute(Qt::WA_DeleteOnClose))
            delete child;
    }
    delete centralWidget();
}

void MainWindow::connectDocument()
{
    connect(&m_document, &Document::changed, this, &MainWindow::showTitle);
    connect(&m_document.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&m_document, &Document::moved, this, [this](const Job& before, const QList<Change>& changes) {
        (new MoveDialog(m_document, before, changes, this))->show();
    });
    connect(&m_document, &Document::noticed, this,
            [this](const QString& heading, const QStringList& lines) { wizard().showNotice(heading, lines); });
    connect(&m_document, &Document::fieldRequested, this, [this](const Field& field) {
        showScreen(&wizard(), TopBar::Screen::Wizard);
        m_wizard->showField(field);
    });
    connect(&m_files, &FileActions::saved, this, [this](const QString& path) {
        m_autosave.setOrigin(m_files.canonicalPath());
        wizard().showStatus(tr("Saved %1.").arg(path));
        showTitle();
    });
    connect(&m_files, &FileActions::fileOpened, this, &MainWindow::restoreDraftOf);
    connect(&m_files, &FileActions::replaced, this, [this](bool opened) {
        m_autosave.setOrigin(m_files.canonicalPath());
        showScreen(&wizard(), TopBar::Screen::Wizard);
        m_wizard->startOver(opened);
        showTitle();
    });
}

void MainWindow::connectJobs()
{
    connect(&m_cloud, &CloudActions::jobsRequested, this, &MainWindow::showJobs);
    connect(&m_cloud, &CloudActions::jobReplaced, this, [this](const RemoteJob& job, const QString& submissionId) {
        if (m_jobs && m_jobs->showsJob(job))
            m_jobs->present(submissionId);
    });
    const auto takeAnswer = [this](const QString& refusal) {
        const bool wantsToClose = std::exchange(m_wantsToClose, false);
        if (!refusal.isEmpty())
            m_prompts.tell(this, tr("The job was not canceled"), refusal);
        else if (wantsToClose)
            close();
    };
    connect(&m_cloud.tracker(), &JobTracker::cancelAnswered, this, takeAnswer, Qt::QueuedConnection);
    connect(&m_cloud.tracker(), &JobTracker::ended, this, [this](const Submission& job) {
        const std::optional<qint64> seconds = elapsedSeconds(job.remote, job.remote.ended);
        m_prompts.notify(this, tr("%1: %2").arg(excerpt(job.remote.name), describeState(job)),
                         seconds ? tr("It ran for %1.").arg(describeElapsed(*seconds)) : QString());
    });
    QTimer::singleShot(0, &m_cloud, &CloudActions::loadJobs);
}

WizardView& MainWindow::wizard()
{
    if (!m_wizard) {
        m_wizard =
            new WizardView({m_document, m_prompts, m_settings, m_exporter, m_cloud, *m_showsExport, *m_wrapsExport});
        m_screens->addWidget(m_wizard);
        connect(m_wizard, &WizardView::homeRequested, this, &MainWindow::showHome);
    }
    return *m_wizard;
}

void MainWindow::showScreen(QWidget* widget, TopBar::Screen screen)
{
    m_screens->setCurrentWidget(widget);
    m_topBar->setScreen(screen, m_wizard != nullptr);
    showTitle();
}

void MainWindow::showHome()
{
    if (!m_home) {
        m_home = new HomeScreen(m_document.registry(), m_files, m_cloud.tracker(), m_screens);
        m_screens->addWidget(m_home);
        connect(m_home, &HomeScreen::pasteChosen, this, &MainWindow::paste);
        connect(m_home, &HomeScreen::exampleChosen, this, &MainWindow::openExample);
        connect(m_home, &HomeScreen::jobChosen, this, &MainWindow::showJobs);
    }
    showScreen(m_home, TopBar::Screen::Home);
    m_home->setFocus();
}

Step MainWindow::currentStep() const
{
    return m_wizard ? m_wizard->currentStep() : Step::Code;
}

void MainWindow::showWizard()
{
    showStep(currentStep());
}

void MainWindow::showStep(Step step)
{
    showScreen(&wizard(), TopBar::Screen::Wizard);
    m_wizard->showStep(step);
}

void MainWindow::showJobs(const QString& submissionId)
{
    if (!m_jobs) {
        m_jobs = new JobsScreen(m_document, m_cloud.tracker(), m_prompts);
        m_screens->addWidget(m_jobs);
        connect(m_jobs, &JobsScreen::newJobChosen, &m_cloud, &CloudActions::reuse);
    }
    showScreen(m_jobs, TopBar::Screen::Jobs);
    m_jobs->present(submissionId);
}

void MainWindow::openExample(const Example& example)
{
    Job job = m_document.freshJob();
    if (const Result<void> applied =
            applyExample(job, example, m_document.registry(), m_document.environment().dataFolder);
        !applied)
        return m_prompts.tell(this, tr("The example can’t be opened"), applied.error().message);
    nameAfterCode(job, m_document.registry().service(job));
    if (!m_files.adopt(job))
        return;
    m_document.undoStack().setClean();
    showStep(Step::Code);
    m_document.notify(example.title, {job.wizard.notes});
}

void MainWindow::changeEvent(QEvent* event)
{
    // The user may come back from changing their code, data or account.
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && m_wizard)
        m_document.lookAgain();
    QMainWindow::changeEvent(event);
}

void MainWindow::paste()
{
    const QMimeData nothing;
    const QMimeData* pasted = QGuiApplication::clipboard()->mimeData();
    m_files.open(pasted ? *pasted : nothing);
}

void MainWindow::showTitle()
{
    const QString program = m_document.environment().demoBuckets().isEmpty() ? "Trainwright" : tr("Trainwright demo");
    if (m_wizard) {
        QString name = m_files.fileName().isEmpty() ? excerpt(m_document.job().run.name) : m_files.fileName();
        name.replace("[*]", "[*][*]"); // Qt would take it for the place of the unsaved mark.
        setWindowTitle((name.isEmpty() ? tr("Unnamed job") : name) + "[*] – " + program);
    } else {
        setWindowTitle(program + "[*]");
    }
    setWindowModified(!m_document.undoStack().isClean());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    // Closing ends all calls, and a cancel that is dropped leaves the job running.
    m_wantsToClose = m_cloud.tracker().isCancelling();
    const bool mayDropFallbacks =
        !m_cloud.awaitsFallbacks()
        || m_prompts.confirmOr(this, tr("Close while a job waits for machines?"),
                               tr("It keeps waiting, but its fallbacks won’t be tried."), tr("Close"), tr("Stay open"));
    const bool mayForgetJobs =
        m_document.environment().demoBuckets().isEmpty() || m_cloud.tracker().jobs().isEmpty()
        || m_prompts.confirmOr(this, tr("Close the demo?"),
                               tr("It forgets its jobs. Download any results that you want first."), tr("Close"),
                               tr("Stay open"));
    event->setAccepted(!m_wantsToClose && mayDropFallbacks && mayForgetJobs && m_files.mayLeave());
    if (event->isAccepted())
        m_autosave.discard();
    m_settings.setValue("geometry", saveGeometry());
    if (m_wizard)
        m_wizard->rememberLayout();
}

bool MainWindow::recoverDraft()
{
    const std::optional<Job> job = m_autosave.recover();
    if (!job || !m_files.adopt(*job))
        return false;
    m_document.notify(tr("Your unsaved job is back"), {tr("Trainwright closed before you saved it.")});
    return true;
}

void MainWindow::takeDemoJob(const QString& path)
{
    const Result<Job> job = takeHandedJob(path, m_document.registry());
    if (!job || !m_files.adopt(*job))
        return showHome();
    m_document.undoStack().setClean();
    showStep(Step::Review);
    m_document.notify(
        tr("This is a second window, for the demo"),
        {tr("It has a copy of your job. Your first window is still open behind it, and changes here don’t reach it.")});
}

void MainWindow::restoreDraftOf(const QString& path)
{
    m_autosave.discard();
    const std::optional<Job> draft = m_autosave.recover(path);
    if (!draft || *draft == m_document.job())
        return;
    m_document.edit(tr("Bring back the unsaved changes"), [&draft](Job& job) { job = *draft; });
    m_document.notify(tr("Your unsaved changes are back"),
                      {tr("Trainwright closed before you saved them. Edit > Undo returns to the saved file.")});
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!event->source() && FileActions::canOpen(*event->mimeData())) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_files.open(*event->mimeData());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace tw
