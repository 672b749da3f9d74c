#include "ui/dialogs/ExplainDialog.h"

#include "ui/Document.h"
#include "ui/widgets/FixButton.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrapLayout.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QtConcurrentRun>

namespace tw {

ExplainDialog::ExplainDialog(Document& document, QWidget* parent)
    : QDialog(parent), m_document(document), m_text(new QPlainTextEdit), m_status(makeLabel({}, Voice::Muted))
{
    setObjectName("ExplainDialog");
    setWindowTitle(tr("Explain an error"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(QSize(textWidth(105), fontMetrics().height() * 40).boundedTo(parent->size() - QSize(space::xl, space::xl)));
    m_text->setObjectName("errorText");
    m_text->setAccessibleName(tr("Error text"));
    m_text->setPlaceholderText(tr("Paste gcloud’s error, or the log of a job that failed. It stays on this computer."));
    m_text->setProperty("boxed", true);
    m_text->setFont(codeFont());
    m_text->setTabChangesFocus(true);
    m_text->setFixedHeight(fontMetrics().height() * 8);

    auto* results = new QWidget;
    results->setObjectName("pageBody");
    QVBoxLayout* outer = makeColumn(results, 0, 0);
    m_results = makeColumn(nullptr, 0, space::s);
    outer->addLayout(m_results);
    outer->addStretch();
    auto* scroll = new QScrollArea;
    scroll->setObjectName("explanation");
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(results);

    QPushButton* report = makeButton(tr("Copy a report for support"), "copyReport");
    QPushButton* close = makeButton(tr("Close"), "close");
    QHBoxLayout* bottom = makeRow(nullptr, 0, space::s);
    bottom->addWidget(m_status, 1);
    bottom->addWidget(report);
    bottom->addWidget(close);
    QVBoxLayout* column = makeColumn(this, space::l, space::m);
    column->addWidget(m_text);
    column->addWidget(scroll, 1);
    column->addLayout(bottom);

    connect(m_text, &QPlainTextEdit::textChanged, this, &ExplainDialog::startExplaining);
    connect(&m_watcher, &QFutureWatcherBase::finished, this, [this] {
        m_explanation = m_watcher.result();
        showExplanation();
    });
    connect(&document, &Document::changed, this, &ExplainDialog::showExplanation);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    connect(report, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(supportReport(m_explanation, m_document.job(), m_document.workbench()));
        m_status->setText(tr("Copied, without the names and secrets that could be found. Read it before you send it."));
    });
    showExplanation();
}

void ExplainDialog::startExplaining()
{
    // The watcher lets go of the earlier text's result.
    m_watcher.setFuture(QtConcurrent::run(explain, m_text->toPlainText()));
}

void ExplainDialog::showExplanation()
{
    clearLayout(m_results);
    for (const Cause& cause : std::as_const(m_explanation.causes))
        showCause(cause);
    if (m_explanation.causes.isEmpty())
        showNextSteps();
}

void ExplainDialog::showCause(const Cause& cause)
{
    QVBoxLayout* card = addCard(m_results, cause.title);
    card->parentWidget()->setObjectName(cause.id);
    card->setSpacing(space::s);
    card->addWidget(makeQuote(cause.evidence));
    QLabel* advice = makeLabel(cause.advice);
    advice->setTextInteractionFlags(Qt::TextSelectableByMouse);
    card->addWidget(advice);
    addFixes(card, fixesForCause(cause.id, m_document.job(), m_document.workbench()));
}

void ExplainDialog::showNextSteps()
{
    QVBoxLayout* card = addCard(m_results, m_text->document()->isEmpty() ? tr("No log? Try these in turn")
                                                                         : tr("No known cause matches this text"));
    card->setSpacing(space::s);
    if (!m_explanation.firstError.isEmpty()) {
        card->addWidget(makeLabel(tr("The first error in it:"), Voice::Muted));
        card->addWidget(makeQuote(m_explanation.firstError));
    }
    int number = 0;
    for (const NextStep& step : nextSteps(&m_document.job(), m_document.workbench())) {
        QLabel* title = makeLabel(tr("%1. %2").arg(QString::number(++number), step.title));
        title->setFont(scaledFont(1, QFont::Medium));
        card->addSpacing(space::xs);
        card->addWidget(title);
        card->addWidget(makeLabel(step.advice, Voice::Muted));
        if (step.checksImages) {
            QPushButton* check = makeButton(tr("Check images…"), "checkImages");
            connect(check, &QPushButton::clicked, this, &ExplainDialog::imageCheckRequested);
            card->addWidget(check);
        }
        if (!step.command.isEmpty()) {
            card->addWidget(makeQuote(step.command.left(1000)));
            QPushButton* copy = makeButton(tr("Copy the command"), "copyLocalCommand");
            connect(copy, &QPushButton::clicked, this,
                    [command = step.command] { QGuiApplication::clipboard()->setText(command); });
            card->addWidget(copy);
        }
        addFixes(card, step.fixes);
    }
}

void ExplainDialog::addFixes(QVBoxLayout* card, const QList<Fix>& fixes)
{
    if (fixes.isEmpty())
        return;
    card->addWidget(makeLabel(tr("If this is the job in the wizard:"), Voice::Small));
    auto* buttons = new WrapLayout(space::s);
    card->addLayout(buttons);
    for (const Fix& fix : fixes) {
        auto* button = new FixButton(fix.title, buttons->count());
        connect(button, &QPushButton::clicked, this, [this, fix] {
            m_document.edit(fix.title, fix.edit);
            m_status->setText(
                tr("Applied: %1. The job now costs %2.").arg(fix.title, formatRate(m_document.cost().total)));
        });
        buttons->addWidget(button);
    }
}

} // namespace tw
