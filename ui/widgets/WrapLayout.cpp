#include "ui/widgets/WrapLayout.h"

#include <QWidget>

namespace tw {

WrapLayout::WrapLayout(int spacing, int leastCellWidth) : m_leastCellWidth(leastCellWidth)
{
    setContentsMargins({});
    QLayout::setSpacing(spacing);
}

WrapLayout::~WrapLayout()
{
    qDeleteAll(m_items);
}

QLayoutItem* WrapLayout::takeAt(int index)
{
    return index >= 0 && index < m_items.size() ? m_items.takeAt(index) : nullptr;
}

void WrapLayout::setGeometry(const QRect& rect)
{
    QLayout::setGeometry(rect);
    arrange(rect, true);
}

int WrapLayout::arrange(const QRect& rect, bool place) const
{
    QList<QLayoutItem*> items = m_items;
    items.removeIf([](const QLayoutItem* item) { return item->isEmpty(); });
    const int gap = spacing();
    const int columns = std::clamp((rect.width() + gap) / (m_leastCellWidth + gap), 1, std::max(1, int(items.size())));
    const auto widthOf = [&](const QLayoutItem* item) {
        return m_leastCellWidth > 0 ? (rect.width() + gap) / columns - gap
                                    : std::min(item->sizeHint().width(), rect.width());
    };

    int y = rect.top();
    for (qsizetype first = 0, end = 0; first < items.size(); first = end) {
        int height = 0;
        for (int used = 0; end < items.size() && (end == first || used + widthOf(items[end]) <= rect.width()); ++end) {
            const QLayoutItem* item = items[end];
            height = std::max(height, item->hasHeightForWidth() ? item->heightForWidth(widthOf(item))
                                                                : item->sizeHint().height());
            used += widthOf(item) + gap;
        }
        int x = rect.left();
        for (qsizetype i = first; place && i < end; ++i) {
            QWidget* widget = items[i]->widget();
            const int own =
                m_leastCellWidth > 0 || items[i]->hasHeightForWidth() ? height : items[i]->sizeHint().height();
            widget->setGeometry(x, y + (height - own) / 2, widthOf(items[i]), own);
            x += widthOf(items[i]) + gap;
        }
        y += height + gap;
    }
    return std::max(0, y - rect.top() - gap);
}

} // namespace tw
