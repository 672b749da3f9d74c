#include "ui/widgets/ChoiceCard.h"

#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Theme.h"

#include <QPainter>
#include <QPen>

namespace tw {

ChoiceCard::ChoiceCard(const QString& objectName, const Content& content)
    : m_title(makeLabel({}, Voice::Heading)), m_purpose(makeLabel({}, Voice::Muted)), m_details(makeLabel({})),
      m_price(makeLabel({}, Voice::Heading)), m_caution(makeLabel({}, Voice::Small)),
      m_misfit(makeLabel({}, Voice::Small))
{
    setObjectName(objectName);
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    m_title->setContentsMargins(0, 0, space::xl, 0);
    m_details->setFont(scaledFont(0.9));
    m_caution->setProperty("tone", "warning");
    m_misfit->setProperty("tone", "error");

    QVBoxLayout* column = makeColumn(this, space::m, space::xs);
    for (QLabel* label : {m_title, m_purpose, m_details, m_caution, m_misfit, m_price}) {
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
        if (label == m_price)
            column->addStretch();
        column->addWidget(label);
    }
    setContent(content);
}

void ChoiceCard::setContent(const Content& content)
{
    const std::pair<QLabel*, QString> texts[]{{m_title, content.title},     {m_purpose, content.purpose},
                                              {m_details, content.details}, {m_price, content.price},
                                              {m_caution, content.caution}, {m_misfit, content.misfit}};
    QStringList spoken;
    for (const auto& [label, text] : texts) {
        label->setText(text);
        label->setHidden(text.isEmpty());
        spoken.append(text);
    }
    setAccessibleName(spoken.takeFirst());
    setAccessibleDescription(spoken.join(u' ').simplified());
}

void ChoiceCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Theme& t = theme();
    const double width = isChecked() || hasFocus() ? 2 : 1;
    painter.setPen(QPen(isChecked() || hasFocus() ? t.accent
                        : underMouse()            ? t.muted
                                                  : t.line,
                        width, hasFocus() ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(isChecked() ? t.accentSoft : t.surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(width / 2, width / 2, -width / 2, -width / 2), 8, 8);

    const QRectF mark(rect().right() - space::m - space::l, space::m + 1, space::l, space::l);
    if (isChecked()) {
        paintBadge(painter, mark, Glyph::Check, t.accent, true);
    } else if (isCheckable()) {
        painter.setPen(t.edge);
        painter.drawEllipse(mark.adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

} // namespace tw
