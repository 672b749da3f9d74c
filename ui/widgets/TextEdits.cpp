#include "ui/widgets/TextEdits.h"

#include "models/base/Duration.h"
#include "models/base/Regex.h"
#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/OptionBox.h"
#include "ui/widgets/Theme.h"

#include <QAction>
#include <QKeyEvent>

namespace tw {
namespace {

constexpr int anHour = 3600;

} // namespace

TextEdit::TextEdit(const QString& objectName, const QString& placeholder)
{
    setObjectName(objectName);
    setPlaceholderText(placeholder);
    setMaxLength(std::numeric_limits<int>::max()); // The default would cut a long value short, silently.
}

void TextEdit::showText(const QString& text)
{
    if (text == this->text())
        return;
    setText(text);
    if (!hasFocus())
        setCursorPosition(0);
}

bool TextEdit::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
            event->ignore();
            return false;
        }
    }
    return QLineEdit::event(event);
}

CountEdit::CountEdit(const QString& objectName, int stepSize) : TextEdit(objectName), m_stepSize(stepSize)
{
    setAlignment(Qt::AlignCenter);
    setFixedWidth(fontMetrics().horizontalAdvance("00000") + 2 * space::xl + space::l);

    for (const int direction : {-1, 1}) {
        QAction* action = addAction(glyphIcon(direction < 0 ? Glyph::Minus : Glyph::Plus),
                                    direction < 0 ? LeadingPosition : TrailingPosition);
        action->setText(direction < 0 ? tr("Fewer") : tr("More"));
        connect(action, &QAction::triggered, this, [this, direction] { step(direction); });
    }
}

void CountEdit::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        step(event->key() == Qt::Key_Up ? 1 : -1);
    else
        TextEdit::keyPressEvent(event);
}

void CountEdit::step(int direction)
{
    const qint64 present = (text().isEmpty() ? placeholderText() : text()).toInt();
    setText(QString::number(std::max<qint64>(m_stepSize, present + qint64(direction) * m_stepSize)));
    emit textEdited(text());
}

DurationEdit::DurationEdit(const QString& objectName)
    : m_amount(new TextEdit(objectName)), m_unit(new OptionBox(objectName + "Unit"))
{
    QHBoxLayout* row = makeRow(this, 0, space::s);
    for (QWidget* part : std::initializer_list<QWidget*>{m_amount, m_unit}) {
        part->setFixedWidth(textWidth(16));
        row->addWidget(part);
    }
    row->addStretch();
    setFocusProxy(m_amount);
    // A screen reader names a combo box by its label alone.
    auto* unitLabel = makeLabel(tr("Unit"));
    unitLabel->setParent(this);
    unitLabel->setBuddy(m_unit);
    unitLabel->hide();
    showUnit(anHour);
    connect(m_amount, &QLineEdit::textEdited, this, [this] { emit edited(duration()); });
    connect(m_unit, &OptionBox::chosen, this, [this] { emit edited(duration()); });
}

void DurationEdit::showUnit(int seconds)
{
    m_unit->setOptions({{"1", tr("seconds")}, {"60", tr("minutes")}, {"3600", tr("hours")}, {"86400", tr("days")}},
                       QString::number(seconds));
}

QString DurationEdit::duration() const
{
    const QString amount = m_amount->text().trimmed();
    if (!matchesWhole(R"(\d{1,9}([.,]\d*)?)", amount))
        return amount;
    return durationText(QString(amount).replace(u',', u'.').toDouble() * m_unit->currentData().toInt());
}

void DurationEdit::showDuration(const QString& duration)
{
    if (duration == this->duration())
        return;
    const auto seconds = durationSeconds(duration);
    int unit = seconds ? 1 : anHour;
    for (const int larger : {60, anHour, 24 * anHour}) {
        if (seconds && std::fmod(*seconds, larger) == 0 && (larger <= anHour || *seconds > 2 * larger))
            unit = larger;
    }
    showUnit(unit);
    m_amount->showText(seconds ? QString::number(*seconds / unit, 'g', 12) : duration);
}

} // namespace tw
