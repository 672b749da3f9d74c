#pragma once

#include "models/base/NamedValue.h"
#include "ui/widgets/Controls.h"

#include <QBoxLayout>

class QGridLayout;
class QScrollArea;
class QWidget;

namespace tw {

/// Ways to arrange controls.

QVBoxLayout* makeColumn(QWidget* parent, int margin, int spacing);
QHBoxLayout* makeRow(QWidget* parent, int margin, int spacing);
/// A panel with a column for its contents, added to `parent`.
QVBoxLayout* addCard(QBoxLayout* parent, const QString& heading = {});
/// Deletes a layout's widgets once control returns to the event loop, since one of them may be the caller.
void clearLayout(QLayout* layout);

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
