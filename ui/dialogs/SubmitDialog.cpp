#include "ui/dialogs/SubmitDialog.h"

#include "models/edit/Summary.h"
#include "models/run/Refusal.h"
#include "models/run/TrialRun.h"
#include "ui/dialogs/DialogFrame.h"
#include "ui/document/Document.h"
#include "ui/panels/ExplanationView.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/ListEditor.h"
#include "ui/widgets/Theme.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QProgressBar>
#include <QScreen>
#include <QWidgetList>

namespace tw {
namespace {

QString titleFor(SubmitDialog::Purpose purpose)
{
    return QStringList{tr("Submit the job"), tr("Trial run"), tr("Upload code")}.at(int(purpose));
}

QString describeDestination(const Service& service, const QUrl& otherEndpoint)
{
    const QString& name = service.capabilities().name;
    if (otherEndpoint.isEmpty())
        return tr("It starts on %1 and is billed from then on.").arg(name);
    return (isLoopback(otherEndpoint) ? tr("It goes to %2, a server on this computer that stands in for %1.")
                                      : tr("It starts on %1, by way of %2, and is billed from then on."))
        .arg(name, excerpt(otherEndpoint.host()));
}

QString introductionFor(SubmitDialog::Purpose purpose, const Service& service, const QUrl& otherEndpoint)
{
    return QStringList{
        describeDestination(service, otherEndpoint),
        tr("A small copy, to find mistakes first: one machine for each role, and its own name and output folder. %1")
            .arg(service.capabilities().has(FieldId::TimeLimit)
                     ? tr("It has a short time limit.")
                     : tr("This service has no time limit, so make the run short, or stop it yourself.")),
        tr("Puts your code where the exports expect it. No job is started.")}
        .at(int(purpose));
}

} // namespace

SubmitDialog::SubmitDialog(Document& document, Purpose purpose, QWidget* parent)
    : QDialog(parent), m_document(document),
      m_purpose(purpose), m_plan{purpose == Purpose::TrialRun
                                     ? trialRunOf(document.job(), document.registry(), QDateTime::currentDateTime())
                                     : document.job()},
      m_remote(document.service().connect(document.environment().gcloud, document.environment().retryPolicy)),
      m_title(makeLabel(titleFor(purpose), TextStyle::Title)),
      m_subtitle(makeLabel(introductionFor(purpose, document.service(), m_remote->otherEndpoint()), TextStyle::Muted)),
      m_form(new QScrollArea), m_override(new QCheckBox(tr("Submit anyway"))), m_typePrompt(makeLabel({})),
      m_typedName(new QLineEdit), m_explanation(new ExplanationView(document.registry(), tr("Change the job:"))),
      m_bar(makeProgressBar()), m_status(makeLabel({}, TextStyle::Muted)), m_cancel(makeButton({}, "cancel")),
      m_send(makePrimaryButton(purpose == Purpose::UploadCode ? tr("Upload") : tr("Submit"), "send"))
{
    setUpDialog(this, "SubmitDialog", titleFor(purpose), 100,
                purpose == Purpose::UploadCode ? 20
                : purpose == Purpose::TrialRun ? 42
                                               : 33);
    setWindowModality(Qt::WindowModal);
    m_subtitle->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QVBoxLayout* column = makeColumn(this, space::xl, space::m);
    column->addLayout(makeTitle(m_title, m_subtitle));
    column->addWidget(m_form, 1);
    column->addWidget(m_explanation, 1);
    m_explanation->hide();
    addQuestions(column);
    column->addWidget(m_bar);
    column->addLayout(makeFooter(m_status, {m_cancel, m_send}));
    // Enter must not spend money.
    m_send->setAutoDefault(false);
    m_cancel->setAutoDefault(false);

    connect(m_cancel, &QPushButton::clicked, this, &SubmitDialog::reject);
    connect(m_send, &QPushButton::clicked, this, &SubmitDialog::send);
    connect(&m_preflightPoll, &QTimer::timeout, this, &SubmitDialog::showConcerns);
    connect(m_explanation, &ExplanationView::fixChosen, this, [this](const Fix& fix) {
        m_document.edit(fix.title, fix.edit);
        accept();
    });
    connect(m_explanation, &ExplanationView::followUpChosen, this, [this](FollowUpAction followUp) {
        accept();
        emit followUpChosen(followUp);
    });

    const Environment& environment = document.environment();
    if (purpose != Purpose::UploadCode) {
        m_reasonToType =
            reasonToConfirmByName(m_plan.job, document.registry(), document.preferences().confirmByNameAbove());
        if (!document.service().preflightChecks(m_plan.job).isEmpty())
            m_preflight = std::make_unique<Preflight>(m_plan.job, document.registry(), environment.gcloud,
                                                      environment.retryPolicy);
    }
    showProgress(tr("Packing the code…"), 0, 0);
    showState();
    m_background.run(
        [this, job = m_plan.job, environment, &registry = document.registry()] {
            return planSubmit(job, registry, environment, m_remote->aborted());
        },
        [this](const Result<SubmitPlan>& plan) { showPlan(plan); });
}

SubmitDialog::~SubmitDialog()
{
    m_remote->abort();
}

void SubmitDialog::addQuestions(QVBoxLayout* column)
{
    QVBoxLayout* cards = makeScrollingColumn(m_form, space::m);
    m_form->setObjectName("plan");
    m_concernText = makeLabel({});
    m_concernText->setObjectName("concerns");
    m_concernText->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QVBoxLayout* concerns = addCard(cards, tr("This stands in the way"));
    concerns->parentWidget()->setProperty("state", "error");
    concerns->addWidget(m_concernText);
    concerns->addWidget(
        makeLabel(tr("If you submit anyway, the service may refuse the job, or run and bill one that can’t work."),
                  TextStyle::Small));
    concerns->parentWidget()->hide();
    QVBoxLayout* facts = addCard(cards);
    m_facts = addGrid(facts, 1);
    m_checks = makeLabel({}, TextStyle::Small);
    m_checks->setObjectName("checks");
    facts->addWidget(m_checks);
    if (m_purpose == Purpose::TrialRun)
        addTrialArguments(cards);
    else if (m_purpose == Purpose::Submit)
        addWarnings(cards);

    m_override->setObjectName("override");
    m_typedName->setObjectName("typedName");
    m_typedName->setAccessibleName(tr("The job’s name"));
    m_typePrompt->setBuddy(m_typedName);
    for (QWidget* widget : QWidgetList{m_override, m_typePrompt, m_typedName})
        column->addWidget(widget);
    connect(m_override, &QCheckBox::toggled, this, &SubmitDialog::showState);
    connect(m_typedName, &QLineEdit::textChanged, this, &SubmitDialog::showState);
}

void SubmitDialog::addWarnings(QVBoxLayout* column)
{
    QStringList warnings;
    for (const Finding& finding : m_document.findings()) {
        if (finding.severity == Severity::Warning)
            warnings.append("• " + placedMessage(finding, m_plan.job));
    }
    if (warnings.isEmpty())
        return;
    addCard(column, counted(warnings.size(), tr("%1 warning is still open"), tr("%1 warnings are still open")))
        ->addWidget(makeLabel(warnings.mid(0, 12).join(u'\n')));
    resize(size().grownBy({0, 0, 0, 6 * fontMetrics().height()}).boundedTo(screen()->availableSize()));
}

void SubmitDialog::addTrialArguments(QVBoxLayout* column)
{
    QVBoxLayout* card = addCard(column, tr("Arguments of the trial"));
    card->addWidget(makeLabel(tr("Make it quick with a smaller batch or a part of the data. Your job keeps its own."),
                              TextStyle::Small));
    auto* editor = new ListEditor("trialArgs", {"--max-steps=10"}, tr("Add an argument"));
    card->addWidget(editor);
    editor->showRows(ListEditor::rowsOf(m_plan.job.code.args));
    connect(editor, &ListEditor::edited, this, [this, editor](const ListEditor::Rows& rows) {
        const QStringList args = ListEditor::wordsOf(rows);
        for (Pool& pool : m_plan.job.pools) {
            if (pool.code && pool.code->args == m_plan.job.code.args)
                pool.code->args = args;
        }
        m_plan.job.code.args = args;
        editor->showRows(rows);
        checkJob();
    });
}

void SubmitDialog::showPlan(const Result<SubmitPlan>& plan)
{
    if (!plan) {
        showFailure({.message = plan.error().message});
        return;
    }
    m_plan = *plan;
    m_phase = Phase::Asking;
    showNamedValues(m_facts, m_purpose == Purpose::UploadCode ? QList{describeUploads(m_plan)}
                                                              : describePlan(m_plan, m_document.registry()));
    m_status->setText(m_document.service().describeSignIn(m_document.environment().gcloud));
    m_typePrompt->setText(tr("%1 To submit it, type its name: %2").arg(m_reasonToType, m_plan.job.run.name));
    m_preflightPoll.start(100);
    checkJob();
    if (m_typedName->isVisible())
        m_typedName->setFocus();
}

void SubmitDialog::checkJob()
{
    m_blockers.clear();
    for (const Finding& finding :
         m_purpose == Purpose::UploadCode ? QList<Finding>() : blockersOf(m_plan.job, m_document.registry()))
        m_blockers.append("• " + placedMessage(finding, m_plan.job));
    showConcerns();
}

void SubmitDialog::showConcerns()
{
    m_concerns = m_blockers;
    QList<qsizetype> counts(3);
    for (const Preflight::Row& row : m_preflight ? m_preflight->rows() : QList<Preflight::Row>()) {
        const CheckResult result = row.result.value_or(CheckResult());
        ++counts[int(result.status)];
        if (result.status == CheckStatus::Failed)
            m_concerns.append(("• " + result.message + "\n   " + result.remedy).trimmed());
    }
    const bool isChecking = m_preflight && !m_preflight->isFinished();
    m_checks->setVisible(m_preflight != nullptr);
    m_checks->setText(isChecking ? tr("Checking it against your project…")
                                 : tr("Checks against your project: %1 passed, %2 failed, %3 could not be made.")
                                       .arg(counts[0])
                                       .arg(counts[1])
                                       .arg(counts[2]));
    m_concernText->setText(m_concerns.mid(0, 12).join(u'\n'));
    m_concernText->parentWidget()->setVisible(!m_concerns.isEmpty());
    if (!isChecking)
        m_preflightPoll.stop();
    showState();
}

void SubmitDialog::showState()
{
    const bool isAsking = m_phase == Phase::Asking;
    const bool mustType = !m_reasonToType.isEmpty();
    const bool mayGo = (m_concerns.isEmpty() || m_override->isChecked())
                       && (!mustType || m_typedName->text().trimmed() == m_plan.job.run.name.trimmed());
    m_form->widget()->setEnabled(isAsking || m_phase == Phase::Ended);
    m_override->setVisible(isAsking && !m_concerns.isEmpty());
    m_typePrompt->setVisible(isAsking && mustType);
    m_typedName->setVisible(isAsking && mustType);
    m_bar->setVisible(m_phase == Phase::Preparing || m_phase == Phase::Sending);
    m_send->setVisible(m_phase != Phase::Ended);
    m_send->setEnabled(isAsking && mayGo && !m_preflightPoll.isActive());
    m_cancel->setText(m_phase == Phase::Ended ? tr("Close") : m_phase == Phase::Sending ? tr("Stop") : tr("Cancel"));
}

void SubmitDialog::send()
{
    if (std::exchange(m_phase, Phase::Sending) != Phase::Asking)
        return;
    showState();
    m_document.setRefusal({});
    const SubmitProgress progress = [this](const QString& stage, qint64 done, qint64 total) {
        m_background.post([=, this] { showProgress(stage, done, total); });
    };
    if (m_purpose == Purpose::UploadCode) {
        m_background.run([this, progress, plan = m_plan] { return uploadCode(plan, *m_remote, progress); },
                         [this](const CloudResult<void>& uploaded) {
                             if (!uploaded)
                                 return showFailure(uploaded.error());
                             m_document.codeReader().readAgain(m_document.job(), CodeReader::Hashing::IfSmall);
                             emit m_document.noticed(
                                 tr("The code is uploaded"),
                                 {tr("Every export of this job now finds it, until the code changes.")});
                             accept();
                         });
        return;
    }
    m_background.run(
        [this, progress, plan = m_plan, &registry = m_document.registry(), environment = m_document.environment()] {
            return submit(plan, *m_remote, registry, environment, progress);
        },
        [this](const CloudResult<Submission>& submitted) {
            if (!submitted)
                return showFailure(submitted.error());
            m_document.rememberPlace();
            emit m_document.noticed(
                tr("%1 is submitted").arg(excerpt(submitted->remote.name)),
                {tr("Follow it in the Jobs window, with Ctrl+J. Submitting again starts another job.")});
            accept();
            emit sent(submitted->remote.submissionId);
        });
}

void SubmitDialog::showProgress(const QString& stage, qint64 done, qint64 total)
{
    constexpr int steps = 1000;
    m_status->setText(stage);
    m_bar->setMaximum(total > 0 ? steps : 0);
    m_bar->setValue(total > 0 ? int(steps * done / total) : 0);
}

void SubmitDialog::showFailure(const CloudFailure& failure)
{
    m_phase = Phase::Ended;
    const bool isUnknown = failure.kind == CloudFailure::Kind::Unknown;
    m_title->setText(isUnknown                          ? tr("It is not known whether the job was created")
                     : m_purpose == Purpose::UploadCode ? tr("The code was not uploaded")
                                                        : tr("The job was not submitted"));
    m_subtitle->setText(failure.message.left(700)
                        + (isUnknown ? u' ' + tr("The Jobs window keeps looking for it.") : QString()));
    setStyleProperty(m_subtitle, "tone", "");
    m_status->clear();
    m_form->widget()->hide();
    if (failure.kind == CloudFailure::Kind::Refused) {
        m_document.setRefusal(placeRefusal(failure.message, m_plan.job, m_document.registry()));
        m_form->hide();
        m_explanation->show();
        m_explanation->showExplanation(explain(failure.message), true, m_document.job());
    } else {
        resize(width(), heightForWidth(width()));
    }
    if (isUnknown)
        connect(this, &QDialog::finished, this, [this] { emit sent({}); });
    showState();
}

void SubmitDialog::reject()
{
    m_remote->abort();
    if (m_phase != Phase::Sending)
        QDialog::reject();
}

} // namespace tw
