#pragma once

#include "models/job/Finding.h"

#include <QBoxLayout>
#include <QIcon>
#include <QLabel>
#include <QPushButton>
#include <QWidget>

/// Small things that every page builds from. Text given to them is never taken for markup or a mnemonic.
namespace tw {

enum class TextStyle { Title, Heading, Strong, Body, Muted, Small, Section };

QLabel* makeLabel(const QString& text, TextStyle style = TextStyle::Body);
/// A command or a line of a log, to read and select.
QLabel* makeQuote(const QString& text);
QPushButton* makeButton(const QString& text, const QString& objectName, bool flat = false);
QString withoutMnemonics(QString text);
QString asToolTip(const QString& text);

QVBoxLayout* makeColumn(QWidget* parent, int margin, int spacing);
QHBoxLayout* makeRow(QWidget* parent, int margin, int spacing);
/// A panel with a column for its contents, added to `parent`.
QVBoxLayout* addCard(QBoxLayout* parent, const QString& heading = {});
/// Deletes a layout's widgets once control returns to the event loop, since one of them may be the caller.
void clearLayout(QLayout* layout);

/// Sets a property that the style sheet looks at.
void setStyleProperty(QWidget* widget, const char* name, const QString& value);
/// "error", "warning" or nothing: the `state` of a widget that has a finding of this severity.
QString stateName(std::optional<Severity> severity);

/// Shows an icon at the height of a line of text.
class IconLabel : public QWidget {
public:
    explicit IconLabel(QIcon icon);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
};

} // namespace tw
