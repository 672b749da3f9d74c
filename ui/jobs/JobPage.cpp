#include "ui/jobs/JobPage.h"

#include "models/base/Secrets.h"
#include "models/edit/Summary.h"
#include "models/run/SubmissionStatus.h"
#include "ui/dialogs/Prompts.h"
#include "ui/jobs/CompareCard.h"
#include "ui/jobs/CurvesCard.h"
#include "ui/jobs/JobsModel.h"
#include "ui/jobs/LogView.h"
#include "ui/jobs/ResultsCard.h"
#include "ui/jobs/TrialsView.h"
#include "ui/jobs/UsageCard.h"
#include "ui/panels/ExplanationView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Keyboard.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QDesktopServices>
#include <QGridLayout>
#include <QHideEvent>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>

namespace tw {

JobPage::JobPage(JobTracker& jobs, const ServiceRegistry& registry, const Environment& environment, Prompts& prompts)
    : m_jobs(jobs), m_registry(registry), m_environment(environment), m_prompts(prompts), m_icon(new IconLabel),
      m_name(makeLabel({}, TextStyle::Title)), m_about(makeLabel({}, TextStyle::Muted)),
      m_cancel(makeButton(tr("Cancel the job…"), "cancelJob")),
      m_forget(makeLinkButton(tr("Remove from the list"), "forgetJob")),
      m_console(makeLinkButton(tr("Open in the console"), "openConsole")),
      m_reuse(makeButton(tr("Run again with changes"), "reuseJob")),
      m_download(makePrimaryButton(tr("Download results…"), "downloadResults")),
      m_tabs(makeTabs("jobTabs", tr("What to show"))), m_curves(new CurvesCard(prompts)),
      m_usage(new UsageCard(registry, environment)), m_results(new ResultsCard(environment, prompts)),
      m_compare(new CompareCard(jobs, registry, environment)), m_trials(new TrialsView(registry)), m_log(new LogView),
      m_explanation(new ExplanationView(registry, tr("Run it again with this change:")))
{
    setObjectName("jobDetails");
    m_about->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_icon->setFixedSize(space::xl, space::xl);
    auto* pages = new QStackedWidget;
    const std::pair<QString, QWidget*> tabs[]{{tr("Overview"), makeOverview()},
                                              {tr("Trials"), m_trials},
                                              {tr("Why it failed"), m_explanation},
                                              {tr("Log"), m_log},
                                              {tr("Configuration"), makeConfiguration()}};
    for (const auto& [title, page] : tabs) {
        m_tabs->addTab(title);
        pages->addWidget(page);
    }

    QHBoxLayout* heading = makeFooter(m_name, {m_cancel, m_reuse, m_download});
    heading->insertWidget(0, m_icon);
    QHBoxLayout* tabRow = makeFooter(makeLabel({}), {m_console, m_forget});
    tabRow->insertWidget(0, m_tabs);
    QVBoxLayout* column = makeColumn(this, 0, space::s);
    column->addLayout(heading);
    column->addWidget(m_about);
    column->addLayout(tabRow);
    column->addWidget(pages, 1);
    connect(m_tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
    connectButtons();
}

QWidget* JobPage::makeOverview()
{
    auto* body = new QWidget;
    auto* grid = new QGridLayout(body);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(space::m);
    grid->addWidget(m_curves, 0, 0);
    grid->addWidget(m_usage, 0, 1);
    grid->addWidget(m_results, 1, 0);
    grid->addWidget(m_compare, 1, 1);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
    grid->setRowStretch(0, 3);
    grid->setRowStretch(1, 2);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(body);

    connect(m_log, &LogView::trainingRead, this, [this](const QList<CurvePoint>& points, const TrainingStatus& status) {
        m_curves->add(points);
        m_curves->setSource(m_job.job.tuning ? status.replica : QString());
        m_training = status;
        showHeading();
    });
    connect(m_compare, &CompareCard::curvesRead, m_curves, &CurvesCard::compareWith);
    connect(m_usage, &UsageCard::fixChosen, this, [this](const Fix& fix) { reuse(FollowUpAction::None, fix.edit); });
    connect(m_results, &ResultsCard::changed, this, [this] { m_download->setEnabled(m_results->canDownload()); });
    connect(m_download, &QPushButton::clicked, this, [this] {
        m_tabs->setCurrentIndex(Overview);
        m_results->downloadAll();
    });
    return area;
}

QWidget* JobPage::makeConfiguration()
{
    auto* area = new QScrollArea;
    m_configuration = addGrid(addCard(makeScrollingColumn(area, 0)), 1);
    return area;
}

/// With a focus proxy, Tab would jump back to the tabs before it reached the buttons above them.
void JobPage::focusTabs()
{
    m_tabs->setFocus();
}

bool JobPage::focusNextPrevChild(bool next)
{
    setTabOrderByLayout({parentWidget()});
    return QWidget::focusNextPrevChild(next);
}

void JobPage::hideEvent(QHideEvent* event)
{
    if (event->spontaneous())
        return;
    m_log->stop();
    m_isFollowing = false;
}

void JobPage::reuse(FollowUpAction followUp, const Edit& change)
{
    const auto offer = [this, followUp, change](const CloudResult<Submission>& whole) {
        if (!whole) {
            emit problemFound(tr("The job’s details can’t be read. %1").arg(whole.error().message));
            return;
        }
        Job job = asNewJob(*whole, m_registry, QDateTime::currentDateTime());
        if (change)
            change(job);
        emit newJobChosen(job, followUp);
    };
    if (!m_job.lacksDetails)
        return offer(m_job);
    m_fetching = Task(
        [job = m_job, &registry = m_registry, environment = m_environment](TaskContext& task) {
            return withDetails(job, *environment.connect(registry.service(job.job), task.cancelled()), registry);
        },
        offer);
}

void JobPage::connectButtons()
{
    connect(m_cancel, &QPushButton::clicked, this, [this] {
        const Submission job = m_job;
        if (m_prompts.confirmOr(this, tr("Cancel %1?").arg(excerpt(job.remote.name)),
                                tr("It can’t be resumed. What it has saved so far stays."), tr("Cancel the job"),
                                tr("Keep running")))
            m_jobs.cancel(job);
    });
    connect(m_forget, &QPushButton::clicked, this, [this] {
        const Submission job = m_job;
        const QString details = job.remote.isFinished()
                                    ? tr("Its results stay in the bucket.")
                                    : tr("If it is running, it keeps running and you keep paying for it.");
        if (m_prompts.confirm(this, tr("Remove this job from your list?"), details, tr("Remove it")))
            m_jobs.forget(job);
    });
    connect(m_console, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(m_registry.service(m_job.job).consoleUrl(m_job.remote.address)); });
    connect(m_trials, &TrialsView::plainJobChosen, this,
            [this](const Job& job) { emit newJobChosen(job, FollowUpAction::None); });
    connect(m_reuse, &QPushButton::clicked, this, [this] { reuse(FollowUpAction::None); });
    connect(m_explanation, &ExplanationView::fixChosen, this,
            [this](const Fix& fix) { reuse(FollowUpAction::None, fix.edit); });
    connect(m_explanation, &ExplanationView::followUpChosen, this,
            [this](FollowUpAction followUp) { reuse(followUp); });
}

void JobPage::showJob(const Submission& job)
{
    const RemoteJob before = std::exchange(m_job, job).remote;
    const RemoteJob& remote = job.remote;
    const bool isAnother = !m_isFollowing || before.address != remote.address
                           || before.submissionId != remote.submissionId || before.logId() != remote.logId();
    const bool hasChanged = isAnother || before.state != remote.state;
    const bool hasFailed = remote.state == JobState::Failed;
    if (isAnother)
        startOver();
    if (remote.isFinished())
        m_log->noteJobEnded();

    showHeading();
    m_cancel->setVisible(!job.isUnconfirmed() && !remote.isFinished());
    m_cancel->setEnabled(remote.state != JobState::Stopping);
    m_forget->setVisible(job.isOwn);
    m_console->setVisible(!job.isUnconfirmed() && m_environment.demoBuckets().isEmpty()
                          && !m_registry.service(job.job).consoleUrl(remote.address).isEmpty());
    for (const auto& [tab, isShown] : {std::pair(Trials, job.job.tuning.has_value()), {Failure, hasFailed}}) {
        // A call that changes nothing makes Qt forget to lay the bar out again.
        if (m_tabs->isTabVisible(tab) != isShown)
            m_tabs->setTabVisible(tab, isShown);
        m_tabs->setTabEnabled(tab, isShown); // Or the arrow keys would stop at it.
    }
    m_tabs->updateGeometry();
    m_trials->showJob(job);

    if (hasChanged) {
        m_usage->showJob(job);
        m_results->showJob(job);
    }
    if (isAnother || (hasChanged && hasFailed))
        m_tabs->setCurrentIndex(hasFailed ? Failure : job.job.tuning ? Trials : Overview);
    if (hasFailed && (hasChanged || before.error != remote.error))
        explainFailure();
}

void JobPage::startOver()
{
    m_isFollowing = true;
    m_explaining = {};
    m_training = {};
    m_fetching = {};
    m_curves->startOver(m_job.remote.name);
    m_compare->startOver(m_job);
    showConfiguration();
    if (m_job.isUnconfirmed())
        m_log->showAbsence(tr("There is no log until the job is found."));
    else
        m_log->follow(m_job.remote, m_registry.service(m_job.job), m_environment);
}

void JobPage::showHeading()
{
    const RemoteJob& remote = m_job.remote;
    m_icon->setIcon(stateIcon(m_job));
    const bool runsTrials = m_job.job.tuning && remote.state == JobState::Running;
    m_name->setText(
        tr("%1: %2").arg(excerpt(remote.name), runsTrials ? tr("Running trials") : describeStage(remote, m_training)));
    if (m_job.isUnconfirmed())
        return m_about->setText(tr("No reply came when it was sent, and it has not been found since. It may still turn "
                                   "up, so it is never sent again unless you ask."));

    const QDateTime now = QDateTime::currentDateTimeUtc();
    const Service& service = m_registry.service(m_job.job);
    QStringList parts;
    if (const std::optional<qint64> seconds = elapsedSeconds(remote, now))
        parts.append(describeElapsed(*seconds));
    if (const qint64 left = m_training.endsAtMs.value_or(0) - now.toMSecsSinceEpoch();
        left > 0 && !remote.isFinished() && !m_job.job.tuning)
        parts.append(tr("about %1 left").arg(describeElapsed(left / 1000 + 1)));
    if (const Money cost = costSoFar(m_job, m_registry, now); cost.usd())
        parts.append((m_job.job.tuning      ? tr("up to %1")
                      : remote.isFinished() ? tr("about %1")
                                            : tr("about %1 so far"))
                         .arg(formatMoney(cost)));
    if (!service.cluster(m_job.job).isEmpty())
        parts.append(describeMachines(m_job.job, service));
    if (const QString pricing = describePricing(m_job.job, service); !pricing.isEmpty())
        parts.append(pricing);
    m_about->setText((parts << excerpt(remote.address.region)).join(" · "));
}

void JobPage::showConfiguration()
{
    QList<NamedValue> parts{{tr("ID"), excerpt(m_job.remote.address.id)}};
    if (!m_registry.service(m_job.job).cluster(m_job.job).isEmpty())
        parts += summarize(m_job.job, m_registry);
    showNamedValues(m_configuration, parts);
}

void JobPage::explainFailure()
{
    m_explanation->showWaiting(tr("Reading the end of the log…"));
    const auto read = [job = m_job.remote, &service = m_registry.service(m_job.job), environment = m_environment,
                       facts = m_registry.code().factsOf(m_job.job).value(0)](TaskContext& task) {
        const FailureText failure = failureText(job, *environment.connect(service, task.cancelled()));
        Explanation explanation = explain(failure.text, facts);
        // The service's own message is the error, even if none of its words says so.
        if (explanation.firstError.isEmpty())
            explanation.firstError = maskSecrets(job.error);
        return std::pair(explanation, failure);
    };
    m_explaining = Task(read, [this](const std::pair<Explanation, FailureText>& found) {
        const auto& [explanation, failure] = found;
        m_explanation->showExplanation(explanation, !failure.text.isEmpty(), m_job.job);
        if (!failure.logProblem.isEmpty())
            emit problemFound(tr("The log could not be read, so the explanation lacks it. %1").arg(failure.logProblem));
    });
}

} // namespace tw
