#include "ui/widgets/Controls.h"

#include "models/base/Text.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrappingLabel.h"

#include <QClipboard>
#include <QFrame>
#include <QGuiApplication>
#include <QLayoutItem>
#include <QPainter>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QProgressDialog>
#include <QSizePolicy>
#include <QStyle>
#include <QTabBar>
#include <QTimer>

namespace tw {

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
        label->setFont(scaledFont(1.5, QFont::DemiBold));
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

QPushButton* makeButton(const QString& text, const QString& objectName)
{
    auto* button = new QPushButton(withoutMnemonics(text));
    button->setObjectName(objectName);
    button->setProperty("link", false);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QPushButton* makeLinkButton(const QString& text, const QString& objectName)
{
    QPushButton* button = makeButton(text, objectName);
    button->setProperty("link", true);
    button->setCursor(Qt::PointingHandCursor);
    return button;
}

QPushButton* makePrimaryButton(const QString& text, const QString& objectName)
{
    QPushButton* button = makeButton(text, objectName);
    button->setProperty("primary", true);
    return button;
}

QPushButton* makeCopyButton(const QString& text, const QString& objectName, const QString& copied)
{
    QPushButton* button = makeButton(text, objectName);
    QObject::connect(button, &QPushButton::clicked, button, [button, text, copied] {
        QGuiApplication::clipboard()->setText(copied);
        button->setMinimumWidth(button->width());
        button->setText(tr("Copied"));
        QTimer::singleShot(1500, button, [button, text] { button->setText(withoutMnemonics(text)); });
    });
    return button;
}

QLabel* makeBuddy(const QString& text, QWidget* control)
{
    QLabel* label = makeLabel(withoutMnemonics(text), TextStyle::Strong);
    label->setWordWrap(false);
    label->setMinimumWidth(0);
    label->setBuddy(control);
    control->setAccessibleName(text);
    return label;
}

QWidget* makeDivider()
{
    auto* line = new QFrame;
    line->setProperty("divider", true);
    line->setFixedHeight(1);
    return line;
}

QLabel* makeLineLabel(const QString& text, TextStyle style)
{
    QLabel* label = makeLabel(text, style);
    label->setWordWrap(false);
    label->setMinimumWidth(0);
    return label;
}

QProgressBar* makeProgressBar()
{
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setAccessibleName(tr("Progress"));
    return bar;
}

QTabBar* makeTabs(const QString& objectName, const QString& accessibleName)
{
    auto* tabs = new QTabBar;
    tabs->setObjectName(objectName);
    tabs->setAccessibleName(accessibleName);
    tabs->setDrawBase(false);
    tabs->setExpanding(false);
    tabs->setUsesScrollButtons(false);
    return tabs;
}

QPlainTextEdit* makeTextBox(const QString& objectName, const QString& accessibleName, int lines)
{
    auto* box = new QPlainTextEdit;
    box->setObjectName(objectName);
    box->setAccessibleName(accessibleName);
    box->setProperty("boxed", true);
    box->setTabChangesFocus(true);
    box->setFixedHeight(box->fontMetrics().height() * lines);
    return box;
}

QProgressDialog* showProgressIfSlow(QWidget* window, const QString& text)
{
    auto* dialog = new QProgressDialog(text, tr("Cancel"), 0, 0, window);
    dialog->setWindowTitle("Trainwright");
    dialog->setMinimumSize(textWidth(48), 8 * dialog->fontMetrics().height()); // Qt's own size is cramped.
    dialog->setWindowModality(Qt::WindowModal);
    dialog->setMinimumDuration(400);
    dialog->setValue(0);
    QObject::connect(dialog, &QProgressDialog::canceled, dialog, &QObject::deleteLater);
    return dialog;
}

void closeProgress(QProgressDialog* dialog)
{
    dialog->cancel();
    dialog->deleteLater();
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', "&&");
}

QString asToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped() + "</p>";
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

void IconLabel::setIcon(const QIcon& icon)
{
    m_icon = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace tw
