#include "ui/window/HomeScreen.h"

#include "models/run/JobTracker.h"
#include "models/run/SubmissionStatus.h"
#include "models/watch/Spending.h"
#include "ui/actions/FileActions.h"
#include "ui/jobs/JobsModel.h"
#include "ui/widgets/ChoiceCard.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrapLayout.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QShowEvent>

namespace tw {
namespace {

QVBoxLayout* addSection(QVBoxLayout* column, const QString& heading, const QList<QPushButton*>& links = {})
{
    auto* section = new QWidget;
    column->addWidget(section);
    QVBoxLayout* contents = makeColumn(section, 0, space::s);
    contents->addLayout(makeFooter(makeLabel(heading, TextStyle::Heading), links));
    return contents;
}

ChoiceCard* addActionCard(QLayout* grid, const QString& name, const ChoiceCard::Content& content)
{
    auto* card = new ChoiceCard(name);
    card->setCheckable(false);
    grid->addWidget(card);
    card->setContent(content); // Last, since moving a widget styles all its children again.
    return card;
}

QString describeAction(const Submission& job)
{
    if (job.remote.state == JobState::Failed)
        return tr("See why");
    return job.remote.isFinished() ? tr("See results") : tr("Follow");
}

} // namespace

HomeScreen::HomeScreen(const ServiceRegistry& registry, FileActions& files, const JobTracker& jobs, QWidget* parent)
    : QScrollArea(parent), m_registry(registry), m_files(files), m_jobs(jobs)
{
    setObjectName("homeScreen");
    setFocusPolicy(Qt::NoFocus);
    auto* content = new QWidget;
    content->setMaximumWidth(textWidth(132));
    QHBoxLayout* centered = makeRow(nullptr, space::xl, 0);
    centered->addStretch();
    centered->addWidget(content, 1);
    centered->addStretch();
    makeScrollingColumn(this, 0)->addLayout(centered);

    QVBoxLayout* column = makeColumn(content, 0, space::xl);
    if (const QString age = registry.describeCatalogAge(); !age.isEmpty()) {
        QLabel* notice = makeLabel(age);
        notice->setProperty("tone", "warning");
        column->addWidget(notice);
    }
    addDropZone(column);
    addJobs(column);
    QVBoxLayout* recent = addSection(column, tr("Recent"));
    m_recentSection = recent->parentWidget();
    m_recent = new WrapLayout(space::m, textWidth(36));
    recent->addLayout(m_recent);
    addExamples(column);
}

void HomeScreen::showEvent(QShowEvent* event)
{
    if (event->spontaneous())
        return;
    showJobs();
    showRecent();
}

void HomeScreen::addDropZone(QVBoxLayout* column)
{
    auto* zone = new QFrame;
    zone->setObjectName("dropZone");
    column->addWidget(zone);
    QVBoxLayout* contents = makeColumn(zone, space::xl, space::s);
    contents->setContentsMargins(space::xl, 2 * space::xl, space::xl, 2 * space::xl);
    for (QLabel* label :
         {makeLabel(tr("Drop your training script or project here"), TextStyle::Title),
          makeLabel(tr("Or a Dockerfile, a YAML config, a gcloud command, a Python launch script or a notebook."),
                    TextStyle::Muted)}) {
        label->setAlignment(Qt::AlignHCenter);
        contents->addWidget(label);
    }

    QHBoxLayout* buttons = makeRow(nullptr, 0, space::s);
    contents->addSpacing(space::s);
    contents->addLayout(buttons);
    const auto add = [this, buttons](QPushButton* button, const std::function<void()>& action) {
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, action);
        return button;
    };
    buttons->addStretch();
    setFocusProxy(add(makePrimaryButton(tr("Choose a script…"), "startScript"), [this] { m_files.chooseScript(); }));
    add(makeButton(tr("Choose a folder…"), "startFolder"), [this] { m_files.chooseFolder(); });
    add(makeButton(tr("Open a config…"), "startOpen"), [this] { m_files.chooseAndOpen(); });
    add(makeButton(tr("Paste"), "startPaste"), [this] { emit pasteChosen(); });
    add(makeButton(tr("Start empty"), "startNew"), [this] { m_files.startNew(); });
    buttons->addStretch();
}

void HomeScreen::addJobs(QVBoxLayout* column)
{
    QPushButton* all = makeLinkButton(tr("All jobs"), "allJobs");
    QVBoxLayout* section = addSection(column, tr("Your jobs"), {all});
    m_jobsSection = section->parentWidget();
    m_jobsSection->setObjectName("yourJobs");
    m_spending = makeLineLabel({}, TextStyle::Muted);
    m_spending->setToolTip(asToolTip(tr("List prices for the jobs from this computer. Your bill may differ.")));
    static_cast<QBoxLayout*>(section->itemAt(0)->layout())->insertWidget(1, m_spending);
    m_jobRows = addGrid(addCard(section), 1);
    m_jobRows->setVerticalSpacing(space::m);
    connect(all, &QPushButton::clicked, this, [this] { emit jobChosen({}); });
    const auto showIfVisible = [this] {
        // Rebuilding the rows would take the focus from one.
        if (isVisible() && !m_jobRows->parentWidget()->isAncestorOf(window()->focusWidget()))
            showJobs();
    };
    connect(&m_jobs, &JobTracker::listingChanged, this, showIfVisible);
    connect(&m_jobs, &JobTracker::updated, this, showIfVisible);
}

void HomeScreen::showJobs()
{
    constexpr int maxShown = 4;
    clearLayout(m_jobRows);
    int row = 0;
    for (const Submission& job : m_jobs.jobs()) {
        if (!job.isOwn || row == maxShown)
            continue;
        const Service& service = m_registry.service(job.job);
        const QDateTime now = QDateTime::currentDateTimeUtc();
        const auto elapsed = elapsedSeconds(job.remote, now);
        const Money cost = costSoFar(job, m_registry, now);
        const Hardware hardware = service.cluster(job.job).value(0).hardware;
        const QString accelerators = describeAccelerators(shapeOf(hardware, service.catalog()), service.catalog());
        const QStringList cells{elapsed ? describeState(job) + " · " + describeElapsed(*elapsed) : describeState(job),
                                accelerators.isEmpty() ? excerpt(hardware.machine) : accelerators,
                                elapsed && cost.usd() ? tr("≈ %1").arg(formatMoney(cost)) : QString()};

        m_jobRows->addWidget(new IconLabel(stateIcon(job)), row, 0);
        m_jobRows->addWidget(makeLabel(excerpt(job.remote.name), TextStyle::Strong), row, 1);
        for (int i = 0; i < cells.size(); ++i) {
            QLabel* cell = makeLineLabel(cells[i]);
            cell->setContentsMargins(0, 0, space::xl, 0);
            m_jobRows->addWidget(cell, row, 2 + i);
        }
        QPushButton* open = makeLinkButton(describeAction(job), QString("job%1").arg(row));
        m_jobRows->addWidget(open, row++, 2 + int(cells.size()), Qt::AlignRight);
        connect(open, &QPushButton::clicked, this, [this, id = job.remote.submissionId] { emit jobChosen(id); });
    }
    m_spending->setText(describeSpending(m_jobs.jobs(), m_registry, QDateTime::currentDateTimeUtc()));
    m_jobsSection->setVisible(row > 0);
}

void HomeScreen::showRecent()
{
    clearLayout(m_recent);
    const auto shortened = [this](const QString& text) {
        return fontMetrics().elidedText(text, Qt::ElideMiddle, textWidth(31));
    };
    for (const QString& path : m_files.recentFiles()) {
        ChoiceCard* card = addActionCard(m_recent, QString("recent%1").arg(m_recent->count()),
                                         {shortened(QFileInfo(path).fileName()), shortened(QFileInfo(path).path())});
        card->setToolTip(asToolTip(path));
        connect(card, &ChoiceCard::clicked, this, [this, path] { m_files.open(path); });
    }
    m_recentSection->setVisible(m_recent->count() > 0);
}

void HomeScreen::addExamples(QVBoxLayout* column)
{
    auto* grid = new WrapLayout(space::m, textWidth(36));
    addSection(column, tr("Try an example"))->addLayout(grid);
    for (const Example& example : examples()) {
        const QString price = formatRate(m_registry.service(example.job).cost(example.job).total);
        ChoiceCard* card = addActionCard(grid, "example_" + example.id,
                                         {.title = example.title, .purpose = example.purpose, .price = price});
        connect(card, &ChoiceCard::clicked, this, [this, example] { emit exampleChosen(example); });
    }
}

} // namespace tw
