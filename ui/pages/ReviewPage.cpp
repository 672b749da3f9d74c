#include "ui/pages/ReviewPage.h"

#include "models/workflow/Summary.h"
#include "ui/Exporter.h"
#include "ui/pages/PreflightCard.h"
#include "ui/widgets/FindingList.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Theme.h"

namespace tw {
namespace {

QGridLayout* addGrid(QBoxLayout* card, int stretchedColumn)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(space::l);
    grid->setVerticalSpacing(space::s);
    grid->setColumnStretch(stretchedColumn, 1);
    card->addLayout(grid);
    return grid;
}

QLabel* addCell(QGridLayout* grid, int row, int column, const QString& text, Voice voice)
{
    QLabel* label = makeLabel(text, voice);
    const bool stretches = grid->columnStretch(column) > 0;
    label->setWordWrap(stretches);
    label->setMinimumWidth(stretches ? 1 : 0);
    label->setAlignment(Qt::AlignTop | (stretches || column == 0 ? Qt::AlignLeft : Qt::AlignRight));
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    grid->addWidget(label, row, column);
    return label;
}

QString verdictOn(const QList<Finding>& findings)
{
    if (const qsizetype errors = countOf(findings, Severity::Error); errors > 0)
        return counted(errors, tr("Not ready to export: %1 error, shown below"),
                       tr("Not ready to export: %1 errors, shown below"));
    if (const qsizetype todos = countOf(findings, Severity::Todo); todos > 0)
        return tr("You can export, but with %1 still to fill in").arg(todos);
    if (const qsizetype warnings = countOf(findings, Severity::Warning); warnings > 0)
        return counted(warnings, tr("Ready to export, with %1 warning below"),
                       tr("Ready to export, with %1 warnings below"));
    return tr("Ready to export");
}

QString describeLimit(const QuotaNeed& need)
{
    return !need.newProjectLimit       ? tr("unknown")
           : *need.newProjectLimit < 0 ? tr("unlimited")
                                       : formatNumber(*need.newProjectLimit);
}

} // namespace

ReviewPage::ReviewPage(Document& document, Exporter& exporter)
    : Page(document, Step::Review, tr("Review and export"),
           tr("Check that this is the job you mean, then take it with you in any of three forms."))
{
    QGridLayout* summary = addGrid(addCard(column()), 1);
    addExports(exporter);
    addFindingsCard();
    auto* preflight = new PreflightCard(document);
    column()->addWidget(preflight);
    onRefresh(
        [this, preflight] { preflight->setVisible(!this->document().service().preflightChecks(job()).isEmpty()); });
    QVBoxLayout* quotaCard = addCard(column(), tr("Quota that it needs"));
    QGridLayout* quota = addGrid(quotaCard, 0);
    quota->setVerticalSpacing(2);
    quotaCard->addWidget(makeLabel(
        tr("Your project’s own quota may be higher or lower. Look it up, or ask for more, in the Cloud console "
           "under IAM & Admin, Quotas. Compute Engine’s quotas don’t count."),
        Voice::Small));
    onRefresh([this, summary, quota] {
        showSummary(summary);
        showQuota(quota);
    });
}

void ReviewPage::addFindingsCard()
{
    QVBoxLayout* card = addCard(column(), tr("Findings"));
    auto* findings = new FindingList(document(), true);
    card->addWidget(findings);
    onRefresh([this, card, findings] {
        findings->showFindings(document().findings());
        card->parentWidget()->setVisible(!document().findings().isEmpty());
    });
}

void ReviewPage::addExports(Exporter& exporter)
{
    QVBoxLayout* card = addCard(column());
    QLabel* verdict = makeLabel({}, Voice::Heading);
    verdict->setObjectName("verdict");
    card->addWidget(verdict);
    onRefresh([this, verdict] {
        verdict->setText(verdictOn(document().findings()));
        setStyleProperty(verdict, "tone", countOf(document().findings(), Severity::Error) > 0 ? "error" : "");
    });
    for (const ExportForm& form : exportForms()) {
        QHBoxLayout* row = makeRow(nullptr, 0, space::s);
        card->addLayout(row);
        QVBoxLayout* texts = makeColumn(nullptr, 0, 2);
        row->addLayout(texts, 1);
        QLabel* title = makeLabel(form.title);
        title->setFont(scaledFont(1, QFont::Medium));
        QLabel* help = makeLabel({}, Voice::Small);
        help->setObjectName("about_" + form.id);
        texts->addWidget(title);
        texts->addWidget(help);

        QPushButton* copy = makeButton(tr("Copy"), "copy_" + form.id);
        QPushButton* save = makeButton(tr("Save…"), "save_" + form.id);
        copy->setAccessibleName(tr("Copy the %1").arg(form.title));
        save->setAccessibleName(tr("Save the %1").arg(form.title));
        row->addWidget(copy, 0, Qt::AlignTop);
        row->addWidget(save, 0, Qt::AlignTop);
        connect(copy, &QPushButton::clicked, this, [&exporter, form] { exporter.copy(form); });
        connect(save, &QPushButton::clicked, this, [&exporter, form] { exporter.save(form); });
        onRefresh([this, form, help, copy, save] {
            const Export result = exportJob(job(), form.kind, document().workbench());
            const bool possible = result.refusal.isEmpty();
            help->setText(possible ? (QStringList{form.help} + result.notes).join(u'\n') : result.refusal);
            setStyleProperty(help, "tone", possible ? "muted" : "warning");
            copy->setEnabled(possible);
            save->setEnabled(possible);
        });
    }
}

void ReviewPage::showSummary(QGridLayout* grid)
{
    clearLayout(grid);
    int row = 0;
    for (const NamedValue& part : summarize(job(), document().workbench())) {
        addCell(grid, row, 0, part.name, Voice::Muted);
        addCell(grid, row++, 1, part.value, Voice::Body);
    }
}

void ReviewPage::showQuota(QGridLayout* grid)
{
    clearLayout(grid);
    addCell(grid, 0, 0, tr("Quota and metric"), Voice::Small)->setContentsMargins(0, 0, 0, space::xs);
    addCell(grid, 0, 1, tr("Needs"), Voice::Small);
    addCell(grid, 0, 2, tr("A new project has"), Voice::Small);
    int row = 1;
    for (const QuotaNeed& need : document().service().quota(job())) {
        addCell(grid, row, 0, need.label, Voice::Body);
        addCell(grid, row, 1, formatNumber(need.needed), Voice::Body);
        QLabel* limit =
            addCell(grid, row, 2, need.exceedsDefault() ? tr("only %1").arg(describeLimit(need)) : describeLimit(need),
                    Voice::Body);
        limit->setProperty("tone", need.exceedsDefault() ? "warning" : "");
        QLabel* metric =
            makeLabel(need.metric.isEmpty() ? tr("The metric’s name is not known.") : need.metric, Voice::Small);
        metric->setTextInteractionFlags(Qt::TextSelectableByMouse);
        metric->setContentsMargins(0, 0, 0, space::s);
        grid->addWidget(metric, row + 1, 0, 1, 3);
        row += 2;
    }
}

} // namespace tw
