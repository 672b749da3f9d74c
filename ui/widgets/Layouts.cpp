#include "ui/widgets/Layouts.h"

#include "models/job/Text.h"
#include "ui/widgets/Theme.h"

#include <QClipboard>
#include <QFrame>
#include <QGridLayout>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QScrollArea>
#include <QTabBar>
#include <QTimer>

namespace tw {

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
