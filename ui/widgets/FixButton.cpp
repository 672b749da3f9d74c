#include "ui/widgets/FixButton.h"

#include "ui/widgets/Theme.h"

#include <QPainter>
#include <QSizePolicy>

namespace tw {

FixButton::FixButton(const QString& title, int position)
{
    setObjectName(QString("fix%1").arg(position));
    setAccessibleName(title);
    setFocusPolicy(Qt::TabFocus);
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void FixButton::setEffect(const QString& effect)
{
    if (effect == accessibleDescription())
        return;
    setAccessibleDescription(effect);
    updateGeometry();
    update();
}

QString FixButton::caption() const
{
    return accessibleDescription().isEmpty()
               ? accessibleName()
               : accessibleName() + " · " + accessibleDescription().replace(u' ', QChar::Nbsp);
}

QSize FixButton::sizeHint() const
{
    const int width = fontMetrics().horizontalAdvance(caption()) + 2 * space::m + 2;
    return {width, heightForWidth(width)};
}

int FixButton::heightForWidth(int width) const
{
    return fontMetrics().boundingRect(QRect(0, 0, width - 2 * space::m, 0), Qt::TextWordWrap, caption()).height()
           + space::m + 2;
}

void FixButton::paintEvent(QPaintEvent* event)
{
    QPushButton::paintEvent(event);
    QPainter painter(this);
    painter.setPen(theme().text);
    painter.drawText(rect().adjusted(space::m, 0, -space::m, 0), Qt::AlignVCenter | Qt::TextWordWrap, caption());
}

} // namespace tw
