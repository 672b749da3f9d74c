#include "ui/pages/PreflightCard.h"

#include "ui/document/Document.h"
#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>

namespace tw {
namespace {

QString stateOf(const PreflightRow& row)
{
    if (!row.result)
        return tr("checking…");
    switch (row.result->status) {
    case CheckStatus::Passed:
        return tr("passed");
    case CheckStatus::Failed:
        return tr("failed");
    case CheckStatus::Unknown:
        return tr("could not check");
    }
    return {};
}

QIcon iconOf(const PreflightRow& row)
{
    if (!row.result)
        return severityIcon(Severity::Todo);
    return row.result->status == CheckStatus::Passed
               ? successIcon()
               : severityIcon(row.result->status == CheckStatus::Failed ? Severity::Error : Severity::Note);
}

} // namespace

PreflightCard::PreflightCard(const Document& document)
    : m_document(document), m_identity(makeLabel({}, TextStyle::Small)), m_logIn(makeButton(tr("Sign in…"), "logIn")),
      m_run(makeButton({}, "runPreflight")), m_rows(makeColumn(nullptr, 0, space::s))
{
    setObjectName("preflight");
    setProperty("card", true);
    m_identity->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QVBoxLayout* texts = makeColumn(nullptr, 0, 2);
    QHBoxLayout* heading = makeRow(nullptr, 0, space::s);
    heading->addWidget(makeLabel(tr("Check it against your project"), TextStyle::Heading), 1);
    texts->addLayout(heading);
    texts->addWidget(
        makeLabel(tr("Reads your permissions, bucket, image and real quota; changes nothing."), TextStyle::Small));
    texts->addWidget(m_identity);

    heading->addWidget(m_logIn, 0, Qt::AlignTop);
    heading->addWidget(m_run, 0, Qt::AlignTop);
    QVBoxLayout* column = makeColumn(this, space::l, space::m);
    column->addLayout(texts);
    column->addLayout(m_rows);

    connect(m_run, &QPushButton::clicked, this, &PreflightCard::startOrStop);
    connect(m_logIn, &QPushButton::clicked, this, &PreflightCard::logIn);
    connect(&document, &Document::changed, this, &PreflightCard::followDocument);
    showState();
}

void PreflightCard::startOrStop()
{
    if (m_checking.isRunning())
        m_checking.cancel();
    else
        start();
}

void PreflightCard::start()
{
    m_checkedJob = m_document.job();
    m_checking = Task(
        [this, job = m_checkedJob, &registry = m_document.registry(),
         environment = m_document.environment()](TaskContext& task) {
            return runPreflight(job, registry, environment, task.cancelled(),
                                [&](const PreflightRows& rows) { task.report([this, rows] { showResults(rows); }); });
        },
        [this](const PreflightRows& rows) { showResults(rows); });
    showResults({});
}

void PreflightCard::logIn()
{
    m_loggingIn = Task([environment = m_document.environment(), &service = m_document.service()](
                           TaskContext& task) { return environment.account(service).logIn(task.cancelled()); },
                       [this](const Result<void>& loggedIn) {
                           m_checking = {};
                           showResults({});
                           if (!loggedIn)
                               m_identity->setText(loggedIn.error().message);
                       });
    m_identity->setText(tr("Finish signing in in your browser."));
}

void PreflightCard::followDocument()
{
    const bool hasMoved = m_checkedJob.service != m_document.job().service;
    const bool isStale = (m_checking.isRunning() || !m_results.isEmpty()) && m_checkedJob != m_document.job();
    if (!hasMoved && !isStale)
        return;
    m_checkedJob = m_document.job();
    m_checking = {};
    showResults({});
}

void PreflightCard::showResults(const PreflightRows& rows)
{
    m_results = rows;
    showState();
}

void PreflightCard::showState()
{
    const SignInStatus signIn = m_document.account().status();
    const bool signInFailed = m_results.value(0).id == signInCheck;
    m_identity->setText(signIn.description);
    m_logIn->setVisible(signIn.offersLogIn && (!signIn.isSignedIn || signInFailed));
    m_run->setText(m_checking.isRunning() ? tr("Stop") : tr("Run the checks"));

    QStringList states;
    for (const PreflightRow& row : std::as_const(m_results))
        states.append(row.title + stateOf(row) + row.result.value_or(CheckResult()).message);
    if (std::exchange(m_shown, states) == states)
        return;
    clearLayout(m_rows);
    for (const PreflightRow& row : std::as_const(m_results))
        m_rows->addWidget(makeRowFor(row));
}

QWidget* PreflightCard::makeRowFor(const PreflightRow& row)
{
    auto* widget = new QWidget;
    widget->setObjectName("check_" + row.id);
    QHBoxLayout* layout = makeRow(widget, 0, space::s);
    layout->addWidget(new IconLabel(iconOf(row)), 0, Qt::AlignTop);
    QVBoxLayout* texts = makeColumn(nullptr, 0, 2);
    layout->addLayout(texts, 1);
    texts->addWidget(makeLabel(tr("%1: %2").arg(row.title, stateOf(row))));
    if (!row.result)
        return widget;
    QLabel* message = makeLabel(row.result->message, TextStyle::Small);
    message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    texts->addWidget(message);

    const QString remedy = row.result->remedy;
    if (remedy.isEmpty())
        return widget;
    const bool isLink = row.result->remedyIsLink();
    QPushButton* use = makeLinkButton(isLink ? tr("Open the console") : tr("Copy"), "remedy");
    connect(use, &QPushButton::clicked, this, [remedy, isLink] {
        if (isLink)
            QDesktopServices::openUrl(remedy);
        else
            QGuiApplication::clipboard()->setText(remedy);
    });
    layout->addWidget(use, 0, isLink ? Qt::AlignTop : Qt::AlignBottom);
    if (!isLink)
        texts->addWidget(makeQuote(remedy));
    return widget;
}

} // namespace tw
