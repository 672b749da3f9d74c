#include "ui/pages/ReviewPage.h"

#include "models/edit/Summary.h"
#include "models/run/Readiness.h"
#include "models/run/TestRun.h"
#include "ui/actions/CloudActions.h"
#include "ui/actions/Exporter.h"
#include "ui/pages/CostCard.h"
#include "ui/pages/PreflightCard.h"
#include "ui/panels/FindingList.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrapLayout.h"

#include <QGridLayout>
#include <QTimer>

namespace tw {
namespace {

QString describeLimit(const QuotaNeed& need)
{
    return !need.newProjectLimit       ? tr("unknown")
           : *need.newProjectLimit < 0 ? tr("unlimited")
                                       : formatNumber(*need.newProjectLimit);
}

} // namespace

ReviewPage::ReviewPage(Document& document, Exporter& exporter, CloudActions& cloud)
    : Page(document, Step::Review, tr("Review and submit"),
           tr("Check that this is the job you mean. Then submit it, or export it.")),
      m_preflight(new PreflightCard(document))
{
    QGridLayout* summary = addGrid(addCard(column()), 1);
    addSubmit(cloud);
    addFindingsCard();
    column()->addWidget(m_preflight);
    addExports(exporter, cloud);
    auto* cost = new CostCard(document);
    column()->addWidget(cost);
    onRefresh([cost] { cost->refresh(); });

    onRefresh([this] {
        m_preflight->setVisible(hasPreflight(job(), this->document().registry(), this->document().environment()));
    });
    QVBoxLayout* quotaCard = addCard(column(), tr("Quota that it needs"));
    QGridLayout* quota = addGrid(quotaCard, 0);
    quota->setVerticalSpacing(2);
    quotaCard->addWidget(makeLabel(
        tr("Your project’s own quota may be higher or lower. Look it up, or ask for more, in the Cloud console "
           "under IAM & Admin, Quotas. Compute Engine’s quotas don’t count."),
        TextStyle::Small));
    onRefresh([this, summary, quota, quotaCard] {
        quotaCard->parentWidget()->setVisible(!this->document().service().quota(job()).isEmpty());
        showNamedValues(summary, summarize(job(), this->document().registry()));
        showQuota(quota);
    });
}

void ReviewPage::addFindingsCard()
{
    QVBoxLayout* card = addCard(column(), tr("Findings"));
    auto* findings = new FindingList(document(), FindingList::Placement::Elsewhere);
    card->addWidget(findings);
    onRefresh([this, card, findings] {
        findings->showFindings(document().findings());
        card->parentWidget()->setVisible(!document().findings().isEmpty());
    });
}

void ReviewPage::addSubmit(CloudActions& cloud)
{
    QLabel* verdict = makeLabel({}, TextStyle::Heading);
    verdict->setObjectName("verdict");
    QPushButton* test = makeButton(tr("Test on this computer…"), "testLocally");
    QPushButton* trial = makeButton(tr("Trial run…"), "startTrial");
    QLabel* help = makeLabel({}, TextStyle::Small);
    auto* buttons = new WrapLayout(space::s);
    buttons->addWidget(test);
    buttons->addWidget(trial);
    QVBoxLayout* card = addCard(column());
    card->setSpacing(space::s);
    card->addWidget(verdict);
    card->addWidget(help);
    card->addLayout(buttons);
    connect(test, &QPushButton::clicked, &cloud, &CloudActions::testLocally);
    connect(trial, &QPushButton::clicked, this, [&cloud] { cloud.submit(SubmitDialog::Purpose::TrialRun); });
    onRefresh([this, verdict, test, help] {
        const bool canTest = reasonNotToTest(job(), document().registry()).isEmpty();
        const QString aboutTrial = tr("A trial run is a small, short copy in the cloud. Nothing is billed until you "
                                      "have seen the cost and agreed.");
        test->setVisible(canTest);
        help->setText(canTest ? tr("A test on this computer is free, and takes a minute at most. %1").arg(aboutTrial)
                              : aboutTrial);
        verdict->setText(verdictOn(document().findings(), document().service()));
        setStyleProperty(verdict, "tone", countOf(document().findings(), Severity::Error) > 0 ? "error" : "");
    });
}

void ReviewPage::addExports(Exporter& exporter, CloudActions& cloud)
{
    QVBoxLayout* card = addCard(column());
    QPushButton* upload = makeButton(tr("Upload code…"), "uploadCode");
    card->addLayout(makeFooter(makeLabel(tr("Export"), TextStyle::Heading), {upload}));
    connect(upload, &QPushButton::clicked, this, [&cloud] { cloud.submit(SubmitDialog::Purpose::UploadCode); });
    onRefresh([this, upload] { upload->setVisible(!codeSources(job()).isEmpty()); });
    for (const ExportForm& form : exportForms()) {
        QHBoxLayout* row = makeRow(nullptr, 0, space::s);
        card->addLayout(row);
        QVBoxLayout* texts = makeColumn(nullptr, 0, 2);
        row->addLayout(texts, 1);
        QLabel* title = makeLabel(form.title, TextStyle::Strong);
        QLabel* help = makeLabel({}, TextStyle::Small);
        help->setObjectName("about_" + form.id);
        texts->addWidget(title);
        texts->addWidget(help);

        QPushButton* copy = makeButton(tr("Copy"), "copy_" + form.id);
        QPushButton* save = makeButton(tr("Save…"), "save_" + form.id);
        row->addWidget(copy, 0, Qt::AlignTop);
        row->addWidget(save, 0, Qt::AlignTop);
        connect(copy, &QPushButton::clicked, this, [&exporter, form] { exporter.copy(form); });
        connect(save, &QPushButton::clicked, this, [&exporter, form] { exporter.save(form); });
        onRefresh([this, kind = form.kind, title, help, copy, save] {
            const ExportForm form = exportForm(kind, document().service());
            title->setText(form.title);
            copy->setAccessibleName(tr("Copy the %1").arg(form.title));
            save->setAccessibleName(tr("Save the %1").arg(form.title));
            const Export result = document().exported(form.kind);
            const bool possible = result.refusal.isEmpty();
            help->setText(possible ? (QStringList{form.help} + result.notes).join(u'\n') : result.refusal);
            setStyleProperty(help, "tone", possible ? "muted" : "warning");
            copy->setEnabled(possible);
            save->setEnabled(possible);
        });
    }
}

void ReviewPage::showQuota(QGridLayout* grid)
{
    clearLayout(grid);
    addCell(grid, 0, 0, tr("Quota and metric"), TextStyle::Small)->setContentsMargins(0, 0, 0, space::xs);
    addCell(grid, 0, 1, tr("Needs"), TextStyle::Small);
    addCell(grid, 0, 2, tr("A new project has"), TextStyle::Small);
    int row = 1;
    for (const QuotaNeed& need : document().service().quota(job())) {
        addCell(grid, row, 0, need.label, TextStyle::Body);
        addCell(grid, row, 1, formatNumber(need.needed), TextStyle::Body);
        QLabel* limit =
            addCell(grid, row, 2, need.exceedsDefault() ? tr("only %1").arg(describeLimit(need)) : describeLimit(need),
                    TextStyle::Body);
        limit->setProperty("tone", need.exceedsDefault() ? "warning" : "");
        QLabel* metric =
            makeLabel(need.metric.isEmpty() ? tr("The metric’s name is not known.") : need.metric, TextStyle::Small);
        metric->setTextInteractionFlags(Qt::TextSelectableByMouse);
        metric->setContentsMargins(0, 0, 0, space::s);
        grid->addWidget(metric, row + 1, 0, 1, 3);
        row += 2;
    }
}

void ReviewPage::runPreflight()
{
    m_preflight->start();
    QTimer::singleShot(0, this, [this] { ensureWidgetVisible(m_preflight); });
}

} // namespace tw
