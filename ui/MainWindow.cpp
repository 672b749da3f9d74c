#include "ui/MainWindow.h"

#include "ui/dialogs/ExplainDialog.h"
#include "ui/dialogs/HandoverDialog.h"
#include "ui/dialogs/ImageCheckDialog.h"
#include "ui/dialogs/MoveDialog.h"
#include "ui/dialogs/Prompts.h"
#include "ui/dialogs/SettingsDialog.h"
#include "ui/pages/CodePage.h"
#include "ui/pages/JobPage.h"
#include "ui/pages/MachinesPage.h"
#include "ui/pages/ReviewPage.h"
#include "ui/pages/TierPage.h"
#include "ui/pages/WorkloadPage.h"
#include "ui/panels/NextActionBar.h"
#include "ui/panels/NoticeBar.h"
#include "ui/panels/SidePanel.h"
#include "ui/panels/StepList.h"
#include "ui/widgets/Theme.h"
#include "ui_MainWindow.h"

#include <QAction>
#include <QActionGroup>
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
#include <QThreadPool>

namespace tw {

MainWindow::MainWindow(const Workbench& workbench, Prompts& prompts, QSettings& settings,
                       const Environment& environment)
    : m_ui(std::make_unique<Ui::MainWindow>()), m_prompts(prompts), m_settings(settings),
      m_document(workbench, environment, settings), m_files(m_document, prompts, this),
      m_exporter(m_document, m_files, prompts, this), m_autosave(m_document),
      m_cloud(m_document, m_files, prompts, this)
{
    applyTheme(Appearance(settings.value("appearance").toInt()));
    setFont(QApplication::font());
    m_ui->setupUi(this);
    setAcceptDrops(true);
    m_steps = new StepList(m_document);
    m_notice = new NoticeBar;
    m_ui->frameRow->insertWidget(0, m_steps);
    m_ui->pageLayout->insertWidget(0, new NextActionBar(m_document));
    m_ui->pageLayout->addWidget(m_notice);
    m_ui->pageColumn->setMinimumWidth(textWidth(70));
    m_ui->splitter->addWidget(new SidePanel(m_document, m_exporter));
    m_ui->splitter->setSizes({7100, 3800});
    resize(size().boundedTo(screen()->availableSize() - QSize(0, 2 * space::xl))); // Room for the title bar.
    restoreGeometry(settings.value("geometry").toByteArray());

    addFileMenu();
    addEditMenu();
    addViewMenu();
    m_cloud.addTo(m_ui->jobsMenu);
    addHelpMenu();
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
    showTitle();
    m_ui->central->setFocus();
    QTimer::singleShot(0, &m_cloud, &CloudActions::resumeUnconfirmed);
    if (!workbench.catalogProblem().isEmpty())
        m_notice->showNotice(tr("Your catalog file has a problem"), {workbench.catalogProblem()});
}

MainWindow::~MainWindow()
{
    // A file may still be being read with the workbench, and the widgets refer to members that go first.
    QThreadPool::globalInstance()->waitForDone();
    m_document.history().disconnect(this);
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child->isWindow() && child->testAttribute(Qt::WA_DeleteOnClose))
            delete child;
    }
    delete takeCentralWidget();
}

void MainWindow::connectDocument()
{
    connect(&m_document, &Document::changed, this, [this] {
        m_pages.at(size_t(m_step))->refresh();
        m_ui->status->clear();
    });
    connect(&m_document, &Document::moved, this, [this](const Job& before, const QList<Change>& changes) {
        (new MoveDialog(m_document, before, changes, this))->show();
    });
    connect(&m_document, &Document::noticed, m_notice, &NoticeBar::showNotice);
    connect(&m_document, &Document::fieldRequested, this, [this](const Field& field) {
        showStep(field.step());
        m_pages.at(size_t(m_step))->focusField(field);
    });
    connect(&m_document.history(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);
    connect(&m_document.history(), &QUndoStack::indexChanged, m_notice, &QWidget::hide);
    connect(&m_cloud, &CloudActions::preflightRequested, this, [this] {
        showStep(Step::Review);
        static_cast<ReviewPage*>(m_pages.back())->runPreflight();
    });
    connect(&m_exporter, &Exporter::reported, m_ui->status, &QLabel::setText);
    connect(&m_files, &JobFiles::saved, this, [this](const QString& path) {
        m_ui->status->setText(tr("Saved %1.").arg(path));
        showTitle();
    });
    connect(&m_files, &JobFiles::replaced, this, [this](bool opened) {
        const QList<Finding>& findings = m_document.findings();
        const bool hasError = countOf(findings, Severity::Error) > 0;
        m_notice->hide();
        m_steps->setAllSeen(opened);
        m_pages.at(size_t(m_step))->verticalScrollBar()->setValue(0);
        showStep(!opened ? Step::Workload : hasError ? findings.first().field.step() : Step::Machines);
        showTitle();
    });
}

void MainWindow::addFileMenu()
{
    QMenu* menu = m_ui->fileMenu;
    menu->addAction(tr("&New job"), QKeySequence::New, &m_files, &JobFiles::startNew);
    menu->addAction(tr("&Open…"), QKeySequence::Open, &m_files, &JobFiles::chooseAndOpen);
    // A text field that has the focus takes Ctrl+V for itself.
    menu->addAction(tr("Open from the &clipboard"), this,
                    [this] {
                        const QMimeData* pasted = QGuiApplication::clipboard()->mimeData();
                        m_files.open(pasted ? *pasted : static_cast<const QMimeData&>(QMimeData()));
                    })
        ->setShortcuts({QKeySequence("Ctrl+Shift+V"), QKeySequence::Paste});
    menu->addSeparator();
    menu->addAction(tr("&Save"), QKeySequence::Save, &m_files, &JobFiles::save);
    menu->addAction(tr("Save &as…"), QKeySequence("Ctrl+Shift+S"), &m_files, &JobFiles::saveAs);
    menu->addSeparator();
    for (const ExportForm& form : exportForms())
        menu->addAction(tr("Export the %1…").arg(form.title), this, [this, form] { m_exporter.save(form); });
    menu->addAction(tr("Export for a tea&mmate…"), this,
                    [this] { (new HandoverDialog(m_document, m_prompts, this))->show(); });
    menu->addSeparator();
    menu->addAction(tr("Se&ttings…"), QKeySequence("Ctrl+,"), this,
                    [this] { (new SettingsDialog(m_document, m_prompts, this))->show(); });
    menu->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
}

void MainWindow::addEditMenu()
{
    QAction* undo = m_document.history().createUndoAction(this);
    QAction* redo = m_document.history().createRedoAction(this);
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    m_ui->editMenu->addActions({undo, redo});
    m_ui->editMenu->addSeparator();
    for (const ExportForm& form : exportForms())
        m_ui->editMenu->addAction(tr("Copy the %1").arg(form.title), this, [this, form] { m_exporter.copy(form); });
}

void MainWindow::addViewMenu()
{
    QMenu* menu = m_ui->viewMenu;
    for (int i = 0; i <= int(Step::Review); ++i)
        menu->addAction(stepTitle(Step(i)), QKeySequence(QString("Ctrl+%1").arg(i + 1)), this,
                        [this, i] { showStep(Step(i)); });
    menu->addSeparator();
    auto* appearances = new QActionGroup(this);
    const QStringList names{tr("Colours of the &desktop"), tr("&Light"), tr("Dar&k")};
    for (int i = 0; i < names.size(); ++i) {
        QAction* action = menu->addAction(names[i], this, [this, i] {
            m_settings.setValue("appearance", i);
            applyTheme(Appearance(i));
        });
        action->setCheckable(true);
        action->setChecked(i == m_settings.value("appearance").toInt());
        appearances->addAction(action);
    }
}

void MainWindow::addHelpMenu()
{
    m_ui->helpMenu->addAction(tr("&About Trainwright"), this, [this] {
        QStringList lines{tr("Sets up cloud training jobs, and checks them before they cost anything."), {}};
        for (const Service* service : m_document.workbench().services())
            lines.append(tr("%1: catalog of %2, prices of %3.")
                             .arg(service->offer().name, service->catalog().date, service->catalog().priceDate));
        lines << QString()
              << tr("To add machines or correct prices and quotas, write %1.").arg(Workbench::defaultUserCatalogPath());
        m_prompts.tell(this, "Trainwright " + QCoreApplication::applicationVersion(), lines.join(u'\n'));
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
    Page*& page = m_pages.at(size_t(step));
    if (!page) {
        page = makePage(step);
        m_ui->pages->addWidget(page);
    }
    if (std::exchange(m_step, step) != step)
        page->verticalScrollBar()->setValue(0);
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
    setWindowModified(!m_document.history().isClean());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.mayLeave());
    if (event->isAccepted())
        m_autosave.discard();
    m_settings.setValue("geometry", saveGeometry());
}

void MainWindow::recoverDraft()
{
    if (const std::optional<Job> job = m_autosave.recover(); job && m_files.adopt(*job))
        m_notice->showNotice(tr("Your unsaved job is back"), {tr("Trainwright ended last time before it was saved.")});
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!event->source() && JobFiles::canOpen(*event->mimeData())) {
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
