#include "ui/dialogs/Prompts.h"

#include "models/base/Text.h"
#include "models/code/ProjectRoot.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QListWidget>
#include <QSplitter>
#include <QTimer>
#include <QTreeView>

namespace tw {
namespace {

using Button = std::pair<QString, QDialogButtonBox::ButtonRole>;

/// The index of the button that was pressed, or -1. QMessageBox would guess at markup in its details.
int ask(QWidget* parent, const QString& heading, const QString& details, const QList<Button>& buttons)
{
    QDialog dialog(parent);
    dialog.setWindowTitle("Trainwright");
    QVBoxLayout* column = makeColumn(&dialog, space::xl, space::m);
    column->setSizeConstraint(QLayout::SetFixedSize);
    QLabel* text = makeLabel(details);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    for (QLabel* label : {makeLabel(heading, TextStyle::Heading), text}) {
        label->setFixedWidth(textWidth(64));
        label->setMinimumHeight(label->heightForWidth(label->width()));
        column->addWidget(label);
    }
    auto* box = new QDialogButtonBox;
    column->addSpacing(space::xs);
    column->addWidget(box);
    for (int i = 0; i < buttons.size(); ++i) {
        QPushButton* button = box->addButton(buttons[i].first, buttons[i].second);
        button->setDefault(i == 0);
        if (i == 0)
            button->setFocus();
        setStyleProperty(button, "primary", i == 0 ? "true" : "");
        QObject::connect(button, &QPushButton::clicked, &dialog, [&dialog, i] { dialog.done(i + 1); });
    }
    return dialog.exec() - 1;
}

/// Qt's own file dialog, which shows where the desktop has none, cuts its columns short.
void widenNextFileDialog()
{
    QTimer::singleShot(0, qApp, [] {
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        if (auto* files = dialog ? dialog->findChild<QTreeView*>() : nullptr) {
            dialog->resize(dialog->size().expandedTo({textWidth(120), textWidth(70)}));
            if (auto* sides = dialog->findChild<QSplitter*>())
                sides->setSizes({textWidth(24), dialog->width() - textWidth(24)});
            files->header()->setStretchLastSection(false);
            files->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
            files->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        }
    });
}

} // namespace

QString Prompts::fileToOpen(QWidget* parent, const QString& title, const QString& filter)
{
    widenNextFileDialog();
    return QFileDialog::getOpenFileName(parent, title, {}, filter + ";;" + tw::tr("All files (*)"));
}

QString Prompts::folderToOpen(QWidget* parent, const QString& title)
{
    widenNextFileDialog();
    return QFileDialog::getExistingDirectory(parent, title);
}

QString Prompts::fileToSave(QWidget* parent, const QString& title, const QString& suggestion)
{
    widenNextFileDialog();
    return QFileDialog::getSaveFileName(parent, title, suggestion);
}

bool Prompts::confirm(QWidget* parent, const QString& question, const QString& details, const QString& action)
{
    return ask(parent, question, details,
               {{tw::tr("Cancel"), QDialogButtonBox::RejectRole}, {action, QDialogButtonBox::AcceptRole}})
           == 1;
}

int Prompts::choose(QWidget* parent, const QString& question, const QStringList& entries, const QString& action)
{
    QDialog dialog(parent);
    dialog.setWindowTitle("Trainwright");
    auto* list = new QListWidget;
    list->setAccessibleName(question);
    list->setWordWrap(true);
    list->setSpacing(space::xs);
    list->setMinimumSize(textWidth(90), textWidth(44));
    list->addItems(entries);
    list->setCurrentRow(0);
    auto* box = new QDialogButtonBox;
    setStyleProperty(box->addButton(action, QDialogButtonBox::AcceptRole), "primary", "true");
    box->addButton(tw::tr("Cancel"), QDialogButtonBox::RejectRole);

    QVBoxLayout* column = makeColumn(&dialog, space::xl, space::m);
    column->addWidget(makeLabel(question, TextStyle::Heading));
    column->addWidget(list);
    column->addWidget(box);
    QObject::connect(list, &QListWidget::itemDoubleClicked, &dialog, &QDialog::accept);
    QObject::connect(box, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(box, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted ? list->currentRow() : -1;
}

bool Prompts::mayTakeFolder(QWidget* parent, const QString& folder)
{
    return !isBroadFolder(folder)
           || confirm(parent, tw::tr("Upload everything in %1?").arg(excerpt(folder)),
                      tw::tr("This folder usually holds much more than one project. If you choose a script instead, "
                             "only it and the files that it imports are taken."),
                      tw::tr("Take the whole folder"));
}

Prompts::Unsaved Prompts::askAboutUnsaved(QWidget* parent)
{
    const int answer = ask(parent, tw::tr("Save this job first?"), tw::tr("It has changes that are not in a job file."),
                           {{tw::tr("Save"), QDialogButtonBox::AcceptRole},
                            {tw::tr("Don’t save"), QDialogButtonBox::DestructiveRole},
                            {tw::tr("Cancel"), QDialogButtonBox::RejectRole}});
    return answer < 0 ? Unsaved::Cancel : Unsaved(answer);
}

void Prompts::tell(QWidget* parent, const QString& what, const QString& details)
{
    ask(parent, what, details, {{tw::tr("Close"), QDialogButtonBox::AcceptRole}});
}

} // namespace tw
