#pragma once

#include <QLayout>

namespace tw {

/// Lays widgets out in rows that wrap: at their own widths, or, given a least cell width, in a grid of equal cells.
class WrapLayout : public QLayout {
public:
    explicit WrapLayout(int spacing, int leastCellWidth = 0);
    ~WrapLayout() override;

    void addItem(QLayoutItem* item) override { m_items.append(item); }
    int count() const override { return int(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override;

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return arrange(QRect(0, 0, width, 0), false); }
    QSize sizeHint() const override { return minimumSize(); }
    QSize minimumSize() const override { return {m_leastCellWidth, 0}; }
    void setGeometry(const QRect& rect) override;

private:
    /// Returns the height needed.
    int arrange(const QRect& rect, bool place) const;

    QList<QLayoutItem*> m_items;
    int m_leastCellWidth;
};

} // namespace tw
