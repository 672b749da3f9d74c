#include "ui/widgets/Controls.h"

#include "ui/widgets/Theme.h"
#include "ui/widgets/WrappingLabel.h"

#include <QFrame>
#include <QLayoutItem>
#include <QPainter>
#include <QSizePolicy>
#include <QStyle>

namespace tw {
namespace {

template <typename Layout>
Layout* spacedLayout(QWidget* parent, int margin, int spacing)
{
    auto* layout = new Layout(parent);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    return layout;
}

} // namespace

QLabel* makeLabel(const QString& text, TextStyle style)
{
    auto* label = new WrappingLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(style == TextStyle::Section ? text.toUpper() : text);
    label->setWordWrap(true);
    // A long path has nowhere to wrap, and must not widen the page.
    label->setMinimumWidth(1);
    if (style == TextStyle::Muted || style == TextStyle::Small || style == TextStyle::Section)
        label->setProperty("tone", "muted");
    if (style == TextStyle::Title)
        label->setFont(scaledFont(1.5, QFont::Bold));
    else if (style == TextStyle::Heading)
        label->setFont(scaledFont(1.08, QFont::DemiBold));
    else if (style == TextStyle::Strong)
        label->setFont(scaledFont(1, QFont::Medium));
    else if (style == TextStyle::Small)
        label->setFont(scaledFont(0.9));
    else if (style == TextStyle::Section)
        label->setFont(scaledFont(0.85, QFont::DemiBold));
    return label;
}

QLabel* makeQuote(const QString& text)
{
    QLabel* quote = makeLabel(text);
    quote->setProperty("quote", true);
    quote->setFont(codeFont());
    quote->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return quote;
}

QPushButton* makeButton(const QString& text, const QString& objectName, bool flat)
{
    auto* button = new QPushButton(withoutMnemonics(text));
    button->setObjectName(objectName);
    button->setProperty("link", flat);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    button->setFocusPolicy(Qt::TabFocus);
    if (flat)
        button->setCursor(Qt::PointingHandCursor);
    return button;
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', "&&");
}

QString asToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped() + "</p>";
}

QVBoxLayout* makeColumn(QWidget* parent, int margin, int spacing)
{
    return spacedLayout<QVBoxLayout>(parent, margin, spacing);
}

QHBoxLayout* makeRow(QWidget* parent, int margin, int spacing)
{
    return spacedLayout<QHBoxLayout>(parent, margin, spacing);
}

QVBoxLayout* addCard(QBoxLayout* parent, const QString& heading)
{
    auto* card = new QFrame;
    card->setProperty("card", true);
    parent->addWidget(card);
    QVBoxLayout* column = makeColumn(card, space::l, space::m);
    if (!heading.isEmpty())
        column->addWidget(makeLabel(heading, TextStyle::Heading));
    return column;
}

void clearLayout(QLayout* layout)
{
    while (QLayoutItem* item = layout->takeAt(0)) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
        delete item;
    }
}

void setStyleProperty(QWidget* widget, const char* name, const QString& value)
{
    if (widget->property(name).toString() == value)
        return;
    widget->setProperty(name, value);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
    widget->update();
}

QString stateName(std::optional<Severity> severity)
{
    return severity == Severity::Error ? "error" : severity == Severity::Warning ? "warning" : "";
}

IconLabel::IconLabel(QIcon icon) : m_icon(std::move(icon))
{
    setFixedSize(fontMetrics().height() + 1, fontMetrics().height() + 1);
}

void IconLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace tw
