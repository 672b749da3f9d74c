#include "ui/pages/PreflightCard.h"

#include "ui/document/Document.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Theme.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QProcess>

namespace tw {
namespace {

QString stateOf(const Preflight::Row& row)
{
    return row.result ? QStringList{tr("passed"), tr("failed"), tr("could not check")}.value(int(row.result->status))
                      : tr("checking…");
}

QIcon iconOf(const Preflight::Row& row)
{
    if (!row.result)
        return severityIcon(Severity::Todo);
    return row.result->status == CheckStatus::Passed
               ? successIcon()
               : severityIcon(row.result->status == CheckStatus::Failed ? Severity::Error : Severity::Note);
}

} // namespace

PreflightCard::PreflightCard(const Document& document)
    : m_document(document), m_settings(document.environment().gcloud), m_identity(makeLabel({}, TextStyle::Small)),
      m_logIn(makeButton(tr("Sign in…"), "logIn")), m_run(makeButton({}, "runPreflight")),
      m_rows(makeColumn(nullptr, 0, space::s))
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

    m_timer.setInterval(100);
    connect(&m_timer, &QTimer::timeout, this, &PreflightCard::showState);
    connect(m_run, &QPushButton::clicked, this, &PreflightCard::startOrStop);
    connect(m_logIn, &QPushButton::clicked, this, &PreflightCard::logIn);
    connect(&document, &Document::changed, this, &PreflightCard::forgetIfStale);
    showState();
}

PreflightCard::~PreflightCard()
{
    // A login that is still open is ended with the card, and must not report back to it.
    for (const QProcess* login : findChildren<QProcess*>())
        login->disconnect();
}

void PreflightCard::startOrStop()
{
    if (m_preflight && !m_preflight->isFinished())
        m_preflight->cancel();
    else
        start();
}

void PreflightCard::start()
{
    m_checkedJob = m_document.job();
    m_preflight = std::make_unique<Preflight>(m_checkedJob, m_document.registry(), m_settings,
                                              m_document.environment().retryPolicy);
    m_timer.start();
    showState();
}

void PreflightCard::logIn()
{
    // gcloud opens the browser and keeps the login; Trainwright never sees a password.
    auto* gcloud = new QProcess(this);
    gcloud->setProcessEnvironment(m_settings.environment());
    gcloud->setStandardInputFile(QProcess::nullDevice());
    connect(gcloud, &QProcess::finished, m_identity, [this, gcloud](int status) {
        gcloud->deleteLater();
        m_preflight.reset();
        showState();
        if (status != 0)
            m_identity->setText(tr("gcloud could not sign you in from here. Run “gcloud auth login” in a terminal."));
    });
    gcloud->start(m_settings.program(), {"auth", "login", "--brief"});
    m_identity->setText(tr("Finish signing in in your browser."));
}

void PreflightCard::forgetIfStale()
{
    if (!m_preflight || m_checkedJob == m_document.job())
        return;
    m_preflight.reset();
    showState();
}

void PreflightCard::showState()
{
    const bool running = m_preflight && !m_preflight->isFinished();
    const QList<Preflight::Row> rows = m_preflight ? m_preflight->rows() : QList<Preflight::Row>();
    if (!running)
        m_timer.stop();
    const SignIn signIn = SignIn::find(m_settings);
    const bool loginFailed =
        signIn.source == SignIn::Source::GcloudLogin && !rows.isEmpty() && rows.first().id == "sign-in";
    m_identity->setText(signIn.description);
    m_logIn->setVisible((signIn.source == SignIn::Source::None || loginFailed) && !m_settings.program().isEmpty());
    m_run->setText(running ? tr("Stop") : tr("Run the checks"));

    QStringList states;
    for (const Preflight::Row& row : rows)
        states.append(row.title + stateOf(row) + row.result.value_or(CheckResult()).message);
    if (std::exchange(m_shown, states) == states)
        return;
    clearLayout(m_rows);
    for (const Preflight::Row& row : rows)
        m_rows->addWidget(makeRowFor(row));
}

QWidget* PreflightCard::makeRowFor(const Preflight::Row& row)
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
    const bool isLink = remedy.startsWith("https://console.cloud.google.com/");
    QPushButton* use = makeButton(isLink ? tr("Open the console") : tr("Copy"), "remedy", true);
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
