#include "ui/window/SidePanel.h"

#include "models/edit/Summary.h"
#include "ui/actions/Exporter.h"
#include "ui/document/Document.h"
#include "ui/panels/ClusterView.h"
#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrapLayout.h"
#include "ui/window/ExportPreview.h"

#include <QAbstractItemView>
#include <QListView>
#include <QListWidget>
#include <QSplitter>

#include <cmath>

namespace tw {
namespace {

/// A total with a missing part is a lower bound, and says so.
QString totalText(const Total& total, double divisor = 1, const QString& unit = {})
{
    if (!total.complete && total.value == 0)
        return "?";
    const double value = total.value / divisor;
    return formatNumber(value >= 100 ? std::round(value) : value) + (total.complete ? "" : "+") + unit;
}

QWidget* makeTotal()
{
    auto* block = new QWidget;
    QVBoxLayout* column = makeColumn(block, 0, 0);
    for (QLabel* label : {makeLabel({}), makeLabel({}, TextStyle::Small)}) {
        label->setWordWrap(false);
        label->setMinimumWidth(0);
        if (column->count() == 0)
            label->setFont(scaledFont(1.25, QFont::Bold));
        column->addWidget(label);
    }
    return block;
}

} // namespace

SidePanel::SidePanel(Document& document, Exporter& exporter, QAction& wrapExport)
    : m_document(document), m_cluster(new ClusterView), m_totals(new WrapLayout(space::m)),
      m_basis(makeLabel({}, TextStyle::Small)), m_problemsHeading(makeLabel({}, TextStyle::Section)),
      m_problems(new QListWidget)
{
    setObjectName("sidePanel");
    setMinimumWidth(textWidth(44));
    m_basis->setObjectName("costBasis");
    m_problems->setObjectName("problems");
    m_problems->setAccessibleName(tr("Problems"));
    m_problems->setWordWrap(true);
    m_problems->setTextElideMode(Qt::ElideNone);
    m_problems->setResizeMode(QListView::Adjust);
    m_problems->setSelectionMode(QAbstractItemView::NoSelection);
    m_problems->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_problems->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_problems->setIconSize({fontMetrics().height(), fontMetrics().height()});
    m_problems->viewport()->setCursor(Qt::PointingHandCursor);

    QVBoxLayout* top = makeColumn(nullptr, space::l, space::s);
    top->setContentsMargins(space::l, space::l, space::l, space::m);
    top->addWidget(makeLabel(tr("Cluster"), TextStyle::Section));
    top->addWidget(m_cluster);
    top->addLayout(m_totals);
    top->addWidget(m_basis);

    auto* problems = new QWidget;
    QVBoxLayout* problemsColumn = makeColumn(problems, 0, space::xs);
    problemsColumn->setContentsMargins(space::m, space::xs, space::xs, space::xs);
    m_problemsHeading->setContentsMargins(space::xs, 0, 0, 0);
    problemsColumn->addWidget(m_problemsHeading);
    problemsColumn->addWidget(m_problems);
    auto* lower = new QSplitter(Qt::Vertical);
    lower->setHandleWidth(1);
    lower->setChildrenCollapsible(false);
    lower->addWidget(problems);
    m_preview = new ExportPreview(document, exporter, wrapExport);
    lower->addWidget(m_preview);
    lower->setSizes({2000, 3400});

    QVBoxLayout* column = makeColumn(this, 0, 0);
    column->addLayout(top);
    column->addWidget(lower, 1);

    const auto goTo = [this](const QListWidgetItem* item) {
        if (const int row = m_problems->row(item); row < m_document.findings().size())
            m_document.requestField(Field(m_document.findings().at(row).field));
    };
    connect(m_problems, &QListWidget::itemClicked, this, goTo);
    connect(m_problems, &QListWidget::itemActivated, this, goTo);
    const auto show = [this] {
        showTotals();
        showProblems();
    };
    connect(&document, &Document::changed, this, show);
    show();
}

void SidePanel::showTotal(qsizetype index, const QString& value, const QString& caption)
{
    if (index == m_totals->count())
        m_totals->addWidget(makeTotal());
    QWidget* block = m_totals->itemAt(int(index))->widget();
    const QList<QLabel*> labels = block->findChildren<QLabel*>();
    labels.first()->setText(value);
    labels.last()->setText(caption);
    block->setAccessibleName(value + u' ' + caption);
    block->show();
}

void SidePanel::showTotals()
{
    const QList<Pool> cluster = m_document.service().cluster(m_document.job());
    const Totals totals = totalsOf(cluster, m_document.catalog());
    const Money& cost = m_document.cost().total;
    m_cluster->showCluster(cluster, m_document.catalog());
    m_basis->setText(describeBasis(m_document.cost()));

    const bool terabytes = totals.memoryGb.value >= 10'000;
    qsizetype shown = 0;
    showTotal(shown++, totalText(totals.machines), tr("machines", nullptr, int(totals.machines.value)));
    showTotal(shown++, totalText(totals.vcpus), tr("vCPU"));
    showTotal(shown++, totalText(totals.memoryGb, terabytes ? 1024 : 1, terabytes ? tr(" TB") : tr(" GB")),
              tr("memory"));
    for (const auto& [label, total] : totals.accelerators)
        showTotal(shown++, totalText(total), label);
    showTotal(shown++, (cost.estimate && cost.usd() ? "≈" : "") + formatMoney(cost),
              cost.usd() ? tr("an hour") : tr("price"));
    for (int i = int(shown); i < m_totals->count(); ++i)
        m_totals->itemAt(i)->widget()->hide();
}

void SidePanel::showProblems()
{
    constexpr qsizetype maxListed = 500;
    const QList<Finding>& findings = m_document.findings();
    const int rows = int(std::clamp<qsizetype>(findings.size(), 1, maxListed));
    while (m_problems->count() > rows)
        delete m_problems->takeItem(rows);
    while (m_problems->count() < rows)
        m_problems->addItem(QString());
    for (int row = 0; row < rows; ++row) {
        QListWidgetItem* item = m_problems->item(row);
        const Finding* finding = row < findings.size() ? &findings[row] : nullptr;
        const QString text = finding ? placedMessage(*finding, m_document.job()) : tr("No problems found.");
        const QString spoken = finding ? severityLabel(finding->severity) + ": " + text : text;
        if (item->data(Qt::AccessibleTextRole) == spoken)
            continue;
        item->setText(text);
        item->setData(Qt::AccessibleTextRole, spoken);
        item->setIcon(finding ? severityIcon(finding->severity) : successIcon());
    }

    QStringList counts;
    if (const qsizetype errors = countOf(findings, Severity::Error); errors > 0)
        counts.append(tr("%Ln errors", nullptr, int(errors)));
    if (const qsizetype todos = countOf(findings, Severity::Todo); todos > 0)
        counts.append(tr("%1 to fill in").arg(todos));
    if (const qsizetype warnings = countOf(findings, Severity::Warning); warnings > 0)
        counts.append(tr("%Ln warnings", nullptr, int(warnings)));
    m_problemsHeading->setText((QStringList{tr("Problems").toUpper()} + counts).join(" · "));
}

} // namespace tw
