#include "ui/widgets/OptionBox.h"

#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Theme.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QSizePolicy>
#include <QStyle>
#include <QStyleOptionComboBox>
#include <QStyleOptionViewItem>
#include <QStylePainter>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace tw {
namespace {

void paintOption(QPainter& painter, QRect rect, const Option& option, bool enabled)
{
    const std::pair<QString, QColor> parts[]{{option.label, enabled ? theme().text : theme().muted},
                                             {option.detail, theme().muted},
                                             {option.caveat, theme().warning}};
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

class OptionDelegate : public QStyledItemDelegate {
public:
    OptionDelegate(const QList<Option>& options, QObject* parent) : QStyledItemDelegate(parent), m_options(options) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& item, const QModelIndex& index) const override
    {
        painter->fillRect(item.rect,
                          item.state.testFlag(QStyle::State_Selected) ? theme().accentSoft : theme().surface);
        paintOption(*painter, item.rect.adjusted(space::s + 1, 0, -space::s, 0), m_options.value(index.row()), true);
    }
    QSize sizeHint(const QStyleOptionViewItem& item, const QModelIndex& index) const override
    {
        const Option option = m_options.value(index.row());
        return {item.fontMetrics.horizontalAdvance(option.label + option.detail + option.caveat) + 2 * space::xl,
                item.fontMetrics.height() + space::m};
    }

private:
    const QList<Option>& m_options;
};

} // namespace

OptionBox::OptionBox(const QString& objectName)
{
    setObjectName(objectName);
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setMaxVisibleItems(16);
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
        update();
        clear();
        for (const Option& option : std::as_const(options)) {
            addItem(option.label, option.value);
            setItemData(count() - 1, option.detail + u' ' + option.caveat, Qt::AccessibleDescriptionRole);
        }
    }
    const auto found = std::find_if(options.cbegin(), options.cend(), isCurrent);
    setCurrentIndex(found == options.cend() ? -1 : int(found - options.cbegin()));
}

void OptionBox::showPopup()
{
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
