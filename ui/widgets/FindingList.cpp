#include "ui/widgets/FindingList.h"

#include "models/workflow/Fixes.h"
#include "models/workflow/Summary.h"
#include "ui/Document.h"
#include "ui/widgets/FixButton.h"
#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrapLayout.h"

namespace tw {

FindingList::FindingList(Document& document, bool offersGoTo) : m_document(document), m_offersGoTo(offersGoTo)
{
    makeColumn(this, 0, space::s);
    hide();
}

void FindingList::showFindings(const QList<Finding>& findings)
{
    // Each finding's fixes are tried out, so a flood of them is shown a few at a time.
    const qsizetype most = m_offersGoTo ? 30 : 6;
    m_entries.clear();
    QStringList text{QString::number(findings.size())};
    for (const Finding& finding : findings.mid(0, most)) {
        m_entries.append({finding, workingFixes(m_document.job(), finding, m_document.workbench())});
        text << severityId(finding.severity) << placedMessage(finding, m_document.job());
        for (const Fix& fix : std::as_const(m_entries.last().fixes))
            text << fix.title;
    }
    // Cards that read the same stay, with their focus and an opened "Why?".
    if (std::exchange(m_shownText, text) == text)
        return;
    clearLayout(layout());
    for (qsizetype i = 0; i < m_entries.size(); ++i)
        layout()->addWidget(makeCard(i));
    if (findings.size() > most)
        layout()->addWidget(
            makeLabel(tr("%1 more are in the list of problems.").arg(findings.size() - most), Voice::Small));
    setHidden(findings.isEmpty());
}

QWidget* FindingList::makeCard(qsizetype index)
{
    const auto& [finding, fixes] = m_entries.at(index);
    const QString tint = stateName(finding.severity);
    auto* card = new QFrame;
    card->setObjectName(finding.rule);
    card->setProperty("tint", tint);
    card->setAccessibleName(severityLabel(finding.severity) + ": " + finding.message);
    QHBoxLayout* row = makeRow(card, 0, space::s);
    if (!tint.isEmpty())
        row->setContentsMargins(space::m, space::s + 2, space::m, space::s + 2);
    else if (m_offersGoTo)
        row->setContentsMargins(space::m, space::xs, space::m, space::xs);
    row->addWidget(new IconLabel(severityIcon(finding.severity)), 0, Qt::AlignTop);

    QVBoxLayout* column = makeColumn(nullptr, 0, space::s);
    row->addLayout(column, 1);
    QHBoxLayout* sentence = makeRow(nullptr, 0, space::xs);
    column->addLayout(sentence);
    QLabel* message = makeLabel(m_offersGoTo ? placedMessage(finding, m_document.job()) : finding.message,
                                tint.isEmpty() && !m_offersGoTo ? Voice::Muted : Voice::Body);
    message->setAlignment(Qt::AlignTop);
    message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    sentence->addWidget(message, 1);

    if (m_offersGoTo && finding.field.id != FieldId::None) {
        QPushButton* goTo = makeButton(tr("Go to"), "goTo", true);
        connect(goTo, &QPushButton::clicked, this,
                [this, index] { emit m_document.fieldRequested(Field(m_entries.at(index).finding.field)); });
        sentence->addWidget(goTo, 0, Qt::AlignTop);
    }
    QPushButton* askWhy = makeButton(tr("Why?"), "why", true);
    askWhy->setCheckable(true);
    sentence->addWidget(askWhy, 0, Qt::AlignTop);
    QLabel* why = makeLabel(finding.why, Voice::Muted);
    why->setObjectName("whyText");
    column->addWidget(why);
    why->hide();
    connect(askWhy, &QPushButton::toggled, why, &QWidget::setVisible);

    if (!fixes.isEmpty()) {
        auto* buttons = new WrapLayout(space::s);
        column->addLayout(buttons);
        for (qsizetype i = 0; i < fixes.size(); ++i) {
            auto* button = new FixButton(fixes[i].title, int(i));
            connect(button, &QPushButton::clicked, this, [this, index, i] {
                const Fix fix = m_entries.at(index).fixes.at(i);
                m_document.edit(fix.title, fix.edit);
            });
            buttons->addWidget(button);
        }
    }
    return card;
}

} // namespace tw
