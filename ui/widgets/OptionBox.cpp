#include "ui/widgets/OptionBox.h"

#include "models/base/Text.h"
#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Theme.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QPainter>
#include <QSizePolicy>
#include <QStyle>
#include <QStyleOptionComboBox>
#include <QStyleOptionViewItem>
#include <QStylePainter>
#include <QStyledItemDelegate>
#include <QWheelEvent>

#include <array>

namespace tw {
namespace {

void paintOption(QPainter& painter, QRect rect, const Option& option, bool enabled)
{
    const std::pair<QString, QColor> parts[]{{option.label, enabled ? theme().text : theme().muted},
                                             {option.detail, theme().muted}};
    for (const auto& [text, colour] : parts) {
        const int width = painter.fontMetrics().horizontalAdvance(text);
        const bool isLabel = text == option.label;
        if (text.isEmpty() || (!isLabel && rect.width() < std::min(width, 3 * space::xl)))
            continue;
        painter.setPen(colour);
        painter.drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width() + 1));
        rect.setLeft(rect.left() + width + space::s);
    }
}

void paintClosedBox(QPainter& painter, const QWidget& box, const Option& option)
{
    const QRect chevron(box.width() - space::l - space::xs - 2, (box.height() - space::l) / 2, space::l, space::l);
    paintGlyph(painter, chevron, Glyph::ChevronDown, box.isEnabled() ? theme().muted : theme().edge);
    paintOption(painter, box.rect().adjusted(space::s + 2, 0, -space::xl, 0),
                {.label = option.label, .detail = option.detail}, box.isEnabled());
}

/// Draws the list in columns: label, detail, price and caveat.
class OptionDelegate : public QStyledItemDelegate {
public:
    OptionDelegate(const QList<Option>& options, QObject* parent) : QStyledItemDelegate(parent), m_options(options) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& item, const QModelIndex& index) const override
    {
        painter->fillRect(item.rect,
                          item.state.testFlag(QStyle::State_Selected) ? theme().accentSoft : theme().surface);
        const Option option = m_options.value(index.row());
        QRect rest = item.rect.adjusted(space::s + 1, 0, -space::s, 0);
        for (const auto column : columns) {
            const int width = widthOf(column, item.fontMetrics);
            if (width == 0)
                continue;
            painter->setPen(column == &Option::label || column == &Option::price ? theme().text
                            : column == &Option::caveat                          ? theme().warning
                                                                                 : theme().muted);
            const QRect cell(rest.topLeft(), QSize(std::min(width, rest.width()), rest.height()));
            painter->drawText(cell,
                              Qt::AlignVCenter | Qt::TextSingleLine
                                  | (column == &Option::price ? Qt::AlignRight : Qt::AlignLeft),
                              item.fontMetrics.elidedText(option.*column, Qt::ElideRight, cell.width()));
            rest.setLeft(rest.left() + width + space::l);
        }
    }

    QSize sizeHint(const QStyleOptionViewItem& item, const QModelIndex& /*index*/) const override
    {
        int total = space::xl;
        for (const auto column : columns) {
            if (const int width = widthOf(column, item.fontMetrics); width > 0)
                total += width + space::l;
        }
        return {total, item.fontMetrics.height() + space::m};
    }

    void forgetWidths() { m_widths.clear(); }

private:
    using Column = QString Option::*;
    static constexpr std::array<Column, 4> columns{&Option::label, &Option::detail, &Option::price, &Option::caveat};

    int widthOf(Column column, const QFontMetrics& metrics) const
    {
        const auto position = std::find(columns.begin(), columns.end(), column) - columns.begin();
        if (!m_widths.contains(position)) {
            int widest = 0;
            for (const Option& option : m_options)
                widest =
                    std::max(widest, (option.*column).isEmpty() ? 0 : metrics.horizontalAdvance(option.*column) + 2);
            m_widths.insert(position, std::min(widest, textWidth(60)));
        }
        return m_widths[position];
    }

    const QList<Option>& m_options;
    mutable QHash<qsizetype, int> m_widths;
};

} // namespace

OptionBox::OptionBox(const QString& objectName)
{
    setObjectName(objectName);
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setMaxVisibleItems(11);
    setItemDelegate(new OptionDelegate(m_options, this));
    connect(this, &QComboBox::activated, this, [this](int index) { emit chosen(m_options.value(index).value); });
}

void OptionBox::setOptions(QList<Option> options, const QString& current)
{
    const auto isCurrent = [&current](const Option& option) { return option.value == current; };
    if (!current.isEmpty() && std::none_of(options.cbegin(), options.cend(), isCurrent))
        options.prepend({current, excerpt(current), tr("as written"), {}});
    if (options != m_options) {
        m_options = options;
        static_cast<OptionDelegate*>(itemDelegate())->forgetWidths();
        update();
        clear();
        for (const Option& option : std::as_const(options)) {
            addItem(option.label, option.value);
            setItemData(count() - 1, QStringList{option.detail, option.price, option.caveat}.join(u' '),
                        Qt::AccessibleDescriptionRole);
        }
    }
    const auto found = std::find_if(options.cbegin(), options.cend(), isCurrent);
    setCurrentIndex(found == options.cend() ? -1 : int(found - options.cbegin()));
}

void OptionBox::showPopup()
{
    emit aboutToOpen();
    view()->setMinimumWidth(view()->sizeHintForColumn(0));
    QComboBox::showPopup();
}

void OptionBox::paintEvent(QPaintEvent* /*event*/)
{
    QStylePainter painter(this);
    QStyleOptionComboBox frame;
    initStyleOption(&frame);
    painter.drawComplexControl(QStyle::CC_ComboBox, frame);
    paintClosedBox(painter, *this, m_options.value(currentIndex(), {.detail = isEnabled() ? tr("Choose…") : "–"}));
}

void OptionBox::wheelEvent(QWheelEvent* event)
{
    // Scrolling the page must not edit the job.
    event->ignore();
}

PickerButton::PickerButton(const QString& objectName)
{
    setObjectName(objectName);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

/// It looks like a drop-down list, so the arrows open it, where a button's would move the focus.
void PickerButton::keyPressEvent(QKeyEvent* event)
{
    if (QList<int>{Qt::Key_Down, Qt::Key_Up, Qt::Key_F4}.contains(event->key()))
        click();
    else
        QPushButton::keyPressEvent(event);
}

void PickerButton::setChoice(const QString& label, const QString& detail)
{
    const Option chosen{.label = label, .detail = detail};
    if (std::exchange(m_option, chosen) != chosen)
        update();
}

void PickerButton::paintEvent(QPaintEvent* event)
{
    QPushButton::paintEvent(event);
    QPainter painter(this);
    paintClosedBox(painter, *this, m_option);
}

} // namespace tw
