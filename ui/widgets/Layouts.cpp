#include "ui/widgets/Layouts.h"

#include "models/base/Text.h"
#include "ui/widgets/Theme.h"

#include <QFrame>
#include <QGridLayout>
#include <QScrollArea>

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

QVBoxLayout* makeTitle(QLabel* title, QLabel* introduction)
{
    QVBoxLayout* column = makeColumn(nullptr, 0, space::xs);
    column->setContentsMargins(0, 0, 0, space::xs);
    column->addWidget(title);
    column->addWidget(introduction);
    return column;
}

QHBoxLayout* makeFooter(QWidget* stretching, const QList<QPushButton*>& buttons)
{
    QHBoxLayout* row = makeRow(nullptr, 0, space::s);
    row->addWidget(stretching, 1);
    for (QPushButton* button : buttons)
        row->addWidget(button);
    return row;
}

QVBoxLayout* makeScrollingColumn(QScrollArea* area, int spacing)
{
    auto* body = new QWidget;
    body->setObjectName("pageBody");
    QVBoxLayout* outer = makeColumn(body, 0, 0);
    QVBoxLayout* column = makeColumn(nullptr, 0, spacing);
    outer->addLayout(column);
    outer->addStretch();
    area->setFrameShape(QFrame::NoFrame);
    if (area->accessibleName().isEmpty())
        area->setAccessibleName(tr("Contents"));
    area->setWidgetResizable(true);
    area->setWidget(body);
    return column;
}

QGridLayout* addGrid(QBoxLayout* card, int stretchedColumn)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(space::l);
    grid->setVerticalSpacing(space::s);
    grid->setColumnStretch(stretchedColumn, 1);
    card->addLayout(grid);
    return grid;
}

QLabel* addCell(QGridLayout* grid, int row, int column, const QString& text, TextStyle style)
{
    QLabel* label = makeLabel(text, style);
    const bool stretches = grid->columnStretch(column) > 0;
    label->setWordWrap(stretches);
    label->setMinimumWidth(stretches ? 1 : 0);
    label->setAlignment(Qt::AlignTop | (stretches || column == 0 ? Qt::AlignLeft : Qt::AlignRight));
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    grid->addWidget(label, row, column);
    return label;
}

void showNamedValues(QGridLayout* grid, const QList<NamedValue>& parts)
{
    clearLayout(grid);
    for (int row = 0; row < parts.size(); ++row) {
        addCell(grid, row, 0, parts[row].name, TextStyle::Muted);
        addCell(grid, row, 1, parts[row].value, TextStyle::Body);
    }
}

} // namespace tw
