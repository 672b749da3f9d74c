#include "ui/window/NoticeBar.h"

#include "models/base/Text.h"
#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QAccessible>
#include <QAccessibleEvent>
#include <QFrame>

namespace tw {

NoticeBar::NoticeBar() : m_heading(makeLabel({})), m_text(makeLabel({}))
{
    setObjectName("notice");
    m_heading->setFont(scaledFont(1, QFont::DemiBold));
    m_text->setObjectName("noticeText");
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* frame = new QFrame;
    frame->setProperty("tint", "info");
    QHBoxLayout* outer = makeRow(this, 0, 0);
    outer->setContentsMargins(space::xl, space::s, space::xl, space::m);
    outer->addWidget(frame);

    QHBoxLayout* row = makeRow(frame, space::m, space::s);
    row->addWidget(new IconLabel(severityIcon(Severity::Note)), 0, Qt::AlignTop);
    QVBoxLayout* texts = makeColumn(nullptr, 0, space::xs);
    texts->addWidget(m_heading);
    texts->addWidget(m_text);
    row->addLayout(texts, 1);
    QPushButton* dismiss = makeLinkButton(tr("Dismiss"), "dismissNotice");
    row->addWidget(dismiss, 0, Qt::AlignTop);
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    hide();
}

void NoticeBar::showNotice(const QString& heading, const QStringList& lines)
{
    constexpr qsizetype maxLines = 7;
    QStringList shown = lines.mid(0, maxLines);
    if (lines.size() > maxLines)
        shown.append(tr("And %1 more.").arg(lines.size() - maxLines));
    m_heading->setText(heading);
    m_text->setText(shown.join(u'\n'));
    show();
    setAccessibleName(heading);
    setAccessibleDescription(m_text->text());
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

} // namespace tw
