#include "ui/window/MainWindow.h"

#include "ui/dialogs/MoveDialog.h"
#include "ui/dialogs/Prompts.h"
#include "ui/pages/CodePage.h"
#include "ui/pages/JobPage.h"
#include "ui/pages/MachinesPage.h"
#include "ui/pages/ReviewPage.h"
#include "ui/pages/TierPage.h"
#include "ui/pages/WorkloadPage.h"
#include "ui/widgets/Appearance.h"
#include "ui/widgets/Theme.h"
#include "ui/window/ExportPreview.h"
#include "ui/window/NextActionBar.h"
#include "ui/window/NoticeBar.h"
#include "ui/window/SidePanel.h"
#include "ui/window/StartScreen.h"
#include "ui/window/StepList.h"
#include "ui_MainWindow.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QCloseEvent>
#include <QCoreApplication>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QScrollBar>
#include <QSettings>
#include <QShowEvent>
#include <QStackedWidget>

namespace tw {

MainWindow::MainWindow(const ServiceRegistry& registry, Prompts& prompts, QSettings& settings,
                       const Environment& environment)
    : m_ui(std::make_unique<Ui::MainWindow>()), m_prompts(prompts), m_settings(settings),
      m_document(registry, environment, settings),

      m_files(m_document, prompts, settings, this), m_exporter(m_document, m_files, prompts, this),
      m_autosave(m_document), m_cloud(m_document, m_files, prompts, this)
{
    applyTheme(Appearance(settings.value("appearance").toInt()));
    setFont(QApplication::font());
    m_ui->setupUi(this);
    setAcceptDrops(true);
    resize(size().boundedTo(screen()->availableSize() - QSize(0, 2 * space::xl))); // Room for the title bar.
    restoreGeometry(settings.value("geometry").toByteArray());
    addFileMenu();
    addEditMenu();
    addViewMenu();
    m_cloud.addTo(m_ui->jobsMenu);
    addHelpMenu();
    buildWizard();
    showTitle();

    connect(&m_document, &Document::changed, this, &MainWindow::showWizard);
    connect(&m_cloud, &CloudActions::preflightRequested, this, [this] {
        showStep(Step::Review);
        static_cast<ReviewPage*>(m_pages.back())->runPreflight();
    });
    QTimer::singleShot(0, &m_cloud, &CloudActions::resumeUnconfirmed);
}

void MainWindow::buildWizard()
{
    m_screens = new QStackedWidget;
    m_screens->addWidget(takeCentralWidget());
    setCentralWidget(m_screens);
    m_steps = new StepList(m_document);
    m_sidePanel = new SidePanel(m_document, m_exporter, *m_wrapExport);
    m_notice = new NoticeBar;
    m_ui->frameRow->insertWidget(0, m_steps);
    m_ui->pageLayout->insertWidget(0, new NextActionBar(m_document));
    m_ui->pageLayout->addWidget(m_notice);
    m_ui->pageColumn->setMinimumWidth(textWidth(70));
    m_ui->splitter->addWidget(m_sidePanel);
    m_ui->splitter->setSizes({7100, 3800});
    m_ui->splitter->restoreState(m_settings.value("splitter").toByteArray());
    m_sidePanel->preview().setCurrentTab(m_settings.value("exportTab").toInt());
    connectDocument();
    connect(m_steps, &StepList::requested, this, &MainWindow::showStep);
    connect(m_ui->back, &QPushButton::clicked, this, [this] { showStep(Step(int(m_step) - 1)); });
    connect(m_ui->next, &QPushButton::clicked, this, [this] {
        if (m_step == Step::Review)
            m_cloud.submit(SubmitDialog::Purpose::Submit);
        else
            showStep(Step(int(m_step) + 1));
    });
    showStep(Step::Workload);
    m_ui->central->setFocus();
    if (const QString& problem = m_document.registry().catalogProblem(); !problem.isEmpty())
        m_notice->showNotice(tr("Your catalog file has a problem"), {problem});
}

void MainWindow::showWizard()
{
    if (!m_start)
        return;
    m_screens->setCurrentWidget(m_ui->central);
    m_ui->central->setFocus();
    std::exchange(m_start, nullptr)->deleteLater();
}

void MainWindow::showStartScreen()
{
    if (m_start)
        return;
    auto* start = new StartScreen(m_document.registry(), examples(m_document.registry()), m_files.recentFiles(), this);
    m_start = start;
    m_screens->addWidget(start);
    m_screens->setCurrentWidget(start);
    start->setFocus(); // Or its first card would be outlined.
    connect(start, &StartScreen::newChosen, &m_files, &FileActions::startNew);
    connect(start, &StartScreen::openChosen, &m_files, &FileActions::chooseAndOpen);
    connect(start, &StartScreen::pasteChosen, this, &MainWindow::paste);
    connect(start, &StartScreen::recentChosen, this, &MainWindow::open);
    connect(start, &StartScreen::exampleChosen, this, [this](const Example& example) {
        Job job = m_document.freshJob();
        const Result<void> applied =
            applyExample(job, example, m_document.registry(), m_document.environment().dataFolder);
        if (!applied) {
            m_prompts.tell(this, tr("The example can’t be opened"), applied.error().message);
            return;
        }
        if (!m_files.adopt(job))
            return;
        m_document.undoStack().setClean();
        showStep(Step::Code);
        m_notice->showNotice(example.title, {job.wizard.notes});
    });
}

void MainWindow::changeEvent(QEvent* event)
{
    // The user may come back from changing their code.
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && !m_start && !m_document.codeReader().isBusy())
        m_document.codeReader().readAgain(m_document.job(), CodeReader::Hashing::IfSmall);
    QMainWindow::changeEvent(event);
}

void MainWindow::paste()
{
    const QMimeData nothing;
    const QMimeData* pasted = QGuiApplication::clipboard()->mimeData();
    m_files.open(pasted ? *pasted : nothing);
}

void MainWindow::rememberLayout()
{
    m_settings.setValue("geometry", saveGeometry());
    m_settings.setValue("splitter", m_ui->splitter->saveState());
    m_settings.setValue("exportTab", m_sidePanel->preview().currentTab());
}

MainWindow::~MainWindow()
{
    // Qt deletes children after the members, but they refer to the document and the actions.
    m_document.undoStack().disconnect(this);
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child->isWindow() && child->testAttribute(Qt::WA_DeleteOnClose))
            delete child;
    }
    delete m_screens;
}

void MainWindow::connectDocument()
{
    connect(&m_document, &Document::changed, this, [this] { m_pages.at(size_t(m_step))->refresh(); });
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, m_ui->status, &QLabel::clear);
    connect(&m_document, &Document::moved, this, [this](const Job& before, const QList<Change>& changes) {
        (new MoveDialog(m_document, before, changes, this))->show();
    });
    connect(&m_document, &Document::noticed, m_notice, &NoticeBar::showNotice);
    connect(&m_document, &Document::fieldRequested, this, [this](const Field& field) {
        showStep(field.step());
        m_pages.at(size_t(m_step))->focusField(field);
    });
    connect(&m_document.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, m_notice, &QWidget::hide);
    connect(&m_exporter, &Exporter::reported, m_ui->status, &QLabel::setText);
    connect(&m_files, &FileActions::saved, this, [this](const QString& path) {
        m_autosave.setOrigin(m_files.canonicalPath());
        m_ui->status->setText(tr("Saved %1.").arg(path));
        showTitle();
    });
    connect(&m_files, &FileActions::fileOpened, this, &MainWindow::restoreDraftOf);
    connect(&m_files, &FileActions::replaced, this, [this](bool opened) {
        m_autosave.setOrigin(m_files.canonicalPath());
        const QList<Finding>& findings = m_document.findings();
        const bool hasError = countOf(findings, Severity::Error) > 0;
        m_notice->hide();
        m_ui->status->clear();
        m_steps->setAllSeen(opened);
        m_pages.at(size_t(m_step))->verticalScrollBar()->setValue(0);
        showStep(!opened ? Step::Workload : hasError ? findings.first().field.step() : Step::Machines);
        showTitle();
    });
}

Page* MainWindow::makePage(Step step)
{
    switch (step) {
    case Step::Workload:
        return new WorkloadPage(m_document);
    case Step::Tier:
        return new TierPage(m_document, m_prompts);
    case Step::Machines:
        return new MachinesPage(m_document);
    case Step::Code:
        return new CodePage(m_document, m_prompts);
    case Step::Job:
        return new JobPage(m_document);
    case Step::Review:
        break;
    }
    return new ReviewPage(m_document, m_exporter, m_cloud);
}

void MainWindow::showStep(Step step)
{
    showWizard();
    Page*& page = m_pages.at(size_t(step));
    if (!page) {
        page = makePage(step);
        m_ui->pages->addWidget(page);
    }
    if (std::exchange(m_step, step) != step) {
        page->verticalScrollBar()->setValue(0);
        m_notice->hide();
    }
    page->refresh();
    // Otherwise the stack would hand the focus to the new page's first control, and outline it.
    if (m_ui->pages->isAncestorOf(focusWidget()))
        m_ui->central->setFocus();
    m_ui->pages->setCurrentWidget(page);
    m_steps->setCurrent(step);
    m_ui->back->setEnabled(step != Step::Workload);
    m_ui->next->setText(step == Step::Review ? tr("Submit…") : tr("Next: %1").arg(stepTitle(Step(int(step) + 1))));
}

void MainWindow::showTitle()
{
    const QString name = m_files.fileName().isEmpty() ? tr("New job") : m_files.fileName().replace("[*]", "[*][*]");
    setWindowTitle(name + "[*] – Trainwright");
    setWindowModified(!m_document.undoStack().isClean());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.mayLeave() && m_cloud.closeJobs());
    if (event->isAccepted())
        m_autosave.discard();
    rememberLayout();
}

bool MainWindow::recoverDraft()
{
    const std::optional<Job> job = m_autosave.recover();
    if (!job || !m_files.adopt(*job))
        return false;
    m_notice->showNotice(tr("Your unsaved job is back"), {tr("Trainwright ended last time before it was saved.")});
    return true;
}

void MainWindow::restoreDraftOf(const QString& path)
{
    m_autosave.discard();
    const std::optional<Job> draft = m_autosave.recover(path);
    if (!draft || *draft == m_document.job())
        return;
    m_document.edit(tr("Bring back the unsaved changes"), [&draft](Job& job) { job = *draft; });
    m_notice->showNotice(
        tr("Your unsaved changes are back"),
        {tr("Trainwright ended last time before they were saved. Edit > Undo goes back to the file as it is.")});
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
