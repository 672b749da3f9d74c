#include "ui/widgets/FixButton.h"

#include "ui/widgets/Theme.h"

#include <QPainter>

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

QSize FixButton::sizeHint() const
{
    const int width = fontMetrics().horizontalAdvance(accessibleName()) + 2 * space::m + 2;
    return {width, heightForWidth(width)};
}

int FixButton::heightForWidth(int width) const
{
    return fontMetrics().boundingRect(QRect(0, 0, width - 2 * space::m, 0), Qt::TextWordWrap, accessibleName()).height()
           + space::m + 2;
}

void FixButton::paintEvent(QPaintEvent* event)
{
    QPushButton::paintEvent(event);
    QPainter painter(this);
    painter.setPen(theme().text);
    painter.drawText(rect().adjusted(space::m, 0, -space::m, 0), Qt::AlignVCenter | Qt::TextWordWrap, accessibleName());
}

} // namespace tw
