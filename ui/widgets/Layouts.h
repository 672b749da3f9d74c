#pragma once

#include "models/job/Job.h"
#include "ui/widgets/Controls.h"

class QGridLayout;
class QPlainTextEdit;
class QProgressBar;
class QScrollArea;
class QTabBar;
class QWidget;

namespace tw {

/// Controls and arrangements that several windows share.

QPushButton* makePrimaryButton(const QString& text, const QString& objectName);
/// Says "Copied" for a moment when clicked.
QPushButton* makeCopyButton(const QString& text, const QString& objectName, const QString& copied);
/// A control's label, which is also its name for screen readers.
QLabel* makeBuddy(const QString& text, QWidget* control);
QProgressBar* makeProgressBar();
QTabBar* makeTabs(const QString& objectName, const QString& accessibleName);
QPlainTextEdit* makeTextBox(const QString& objectName, const QString& accessibleName, int lines);

QVBoxLayout* makeTitle(QLabel* title, QLabel* introduction);
/// `stretching` on the left, and buttons on the right.
QHBoxLayout* makeFooter(QWidget* stretching, const QList<QPushButton*>& buttons);
/// Gives the area a body, and returns the column in it.
QVBoxLayout* makeScrollingColumn(QScrollArea* area, int spacing);

QGridLayout* addGrid(QBoxLayout* card, int stretchedColumn);
QLabel* addCell(QGridLayout* grid, int row, int column, const QString& text, TextStyle style);
/// Fills a grid with a row for each name and its text.
void showNamedValues(QGridLayout* grid, const QList<NamedValue>& parts);

} // namespace tw
