#include "ui/widgets/WrappingLabel.h"

#include "ui/widgets/Theme.h"

namespace tw {

void WrappingLabel::forgetIfChanged() const
{
    ensurePolished();
    const Subject now{text(), font(), contentsMargins(), wordWrap()};
    if (now == m_measured)
        return;
    m_measured = now;
    m_natural = {};
    m_heights.clear();
}

bool WrappingLabel::isPlain() const
{
    return wordWrap() && frameWidth() == 0 && !text().isEmpty();
}

QSize WrappingLabel::naturalSize() const
{
    forgetIfChanged();
    if (!m_natural.isValid())
        m_natural = fontMetrics().size(0, text()).grownBy(contentsMargins());
    return m_natural;
}

QSize WrappingLabel::sizeHint() const
{
    if (!isPlain())
        return QLabel::sizeHint();
    const int width = std::min(naturalSize().width(), textWidth(80));
    return {width, width == naturalSize().width() ? naturalSize().height() : heightForWidth(width)};
}

QSize WrappingLabel::minimumSizeHint() const
{
    return isPlain() ? QSize(1, naturalSize().height()) : QLabel::minimumSizeHint();
}

int WrappingLabel::heightForWidth(int width) const
{
    // Selectable text is laid out by a text document, whose lines can be taller.
    if (isPlain() && !textInteractionFlags().testFlag(Qt::TextSelectableByMouse) && width >= naturalSize().width())
        return naturalSize().height();
    forgetIfChanged();
    if (!m_heights.contains(width))
        m_heights.insert(width, QLabel::heightForWidth(width));
    return m_heights.value(width);
}

} // namespace tw
