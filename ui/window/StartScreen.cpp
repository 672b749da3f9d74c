#include "ui/window/StartScreen.h"

#include "ui/widgets/ChoiceCard.h"
#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrapLayout.h"

#include <QFileInfo>

namespace tw {
namespace {

QLayout* addSection(QVBoxLayout* column, const QString& heading)
{
    auto* grid = new WrapLayout(space::m, textWidth(36));
    column->addSpacing(space::l);
    column->addWidget(makeLabel(heading, TextStyle::Section));
    column->addLayout(grid);
    return grid;
}

ChoiceCard* addAction(QLayout* grid, const QString& name, const ChoiceCard::Content& content)
{
    auto* card = new ChoiceCard(name, content);
    card->setCheckable(false);
    grid->addWidget(card);
    return card;
}

} // namespace

StartScreen::StartScreen(const ServiceRegistry& registry, const QList<Example>& examples,
                         const QStringList& recentFiles, QWidget* parent)
    : QScrollArea(parent)
{
    setObjectName("startScreen");
    setFocusPolicy(Qt::NoFocus);
    auto* content = new QWidget;
    content->setMaximumWidth(textWidth(130));
    QHBoxLayout* centred = makeRow(nullptr, space::xl, 0);
    centred->addStretch();
    centred->addWidget(content, 1);
    centred->addStretch();
    makeScrollingColumn(this, 0)->addLayout(centred);

    QVBoxLayout* column = makeColumn(content, 0, space::s);
    column->addSpacing(space::xl);
    QHBoxLayout* heading = makeRow(nullptr, 0, space::l);
    auto* icon = new IconLabel(applicationIcon());
    icon->setFixedSize(3 * fontMetrics().height(), 3 * fontMetrics().height());
    heading->addWidget(icon);
    heading->addLayout(makeTitle(makeLabel(tr("Set up a training job"), TextStyle::Title),
                                 makeLabel(tr("Trainwright checks each choice and shows the cost. Nothing runs until "
                                              "you submit. F1 opens the manual."),
                                           TextStyle::Muted)),
                       1);
    column->addLayout(heading);

    QLayout* begin = addSection(column, tr("Begin"));
    connect(tw::addAction(begin, "startNew", {tr("New job"), tr("Six short steps, from framework to Submit.")}),
            &ChoiceCard::clicked, this, &StartScreen::newChosen);
    connect(tw::addAction(begin, "startOpen",
                          {tr("Open a file…"), tr("A job, a config or a script. You can drop one here too.")}),
            &ChoiceCard::clicked, this, &StartScreen::openChosen);
    connect(tw::addAction(begin, "startPaste",
                          {tr("Paste"), tr("YAML, a gcloud command or a Python dict that you copied.")}),
            &ChoiceCard::clicked, this, &StartScreen::pasteChosen);
    addRecent(column, recentFiles);

    QLayout* grid = addSection(column, tr("Or try an example"));
    for (const Example& example : examples) {
        const QString price = formatRate(registry.service(example.job).cost(example.job).total);
        connect(tw::addAction(grid, "example_" + example.id,
                              {.title = example.title, .purpose = example.purpose, .price = price}),
                &ChoiceCard::clicked, this, [this, example] { emit exampleChosen(example); });
    }
}

void StartScreen::addRecent(QVBoxLayout* column, const QStringList& paths)
{
    QLayout* grid = paths.isEmpty() ? nullptr : addSection(column, tr("Recent"));
    for (const QString& path : paths.mid(0, 6)) {
        const auto shortened = [this](const QString& text) {
            return fontMetrics().elidedText(text, Qt::ElideMiddle, textWidth(31));
        };
        ChoiceCard* card = tw::addAction(grid, QString("recent%1").arg(grid->count()),
                                         {shortened(QFileInfo(path).fileName()), shortened(QFileInfo(path).path())});
        card->setToolTip(asToolTip(path));
        connect(card, &ChoiceCard::clicked, this, [this, path] { emit recentChosen(path); });
    }
}

} // namespace tw
