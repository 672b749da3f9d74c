#include "ui/dialogs/SettingsDialog.h"

#include "models/job/Text.h"
#include "models/workflow/Preferences.h"
#include "ui/widgets/Assemblies.h"
#include "ui/widgets/Theme.h"

#include <QLineEdit>
#include <QRegularExpression>
#include <QRegularExpressionValidator>
#include <QSettings>

namespace tw {

SettingsDialog::SettingsDialog(QSettings& settings, QWidget* parent) : QDialog(parent)
{
    setUpDialog(this, "SettingsDialog", tr("Settings"), 80, 12);
    setWindowModality(Qt::WindowModal);
    const Preferences preferences = Preferences::load(settings);
    auto* amount = new QLineEdit(preferences.askTwiceAbove ? QString::number(*preferences.askTwiceAbove) : QString());
    amount->setObjectName("askTwiceAbove");
    amount->setPlaceholderText(QString::number(Preferences::usualAskTwiceAbove));
    amount->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(\d{0,6})"), amount));
    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    QPushButton* save = makePrimaryButton(tr("Save"), "saveSettings");
    save->setDefault(true);

    QVBoxLayout* column = makeColumn(this, space::xl, space::s);
    column->addWidget(makeBuddy(tr("Ask twice above, in US dollars"), amount));
    column->addWidget(makeLabel(tr("If a job can cost more than this by its time limit, Submit has you type its name."),
                                Voice::Small));
    column->addWidget(amount);
    column->addStretch();
    column->addLayout(makeFooter(makeLabel({}), {cancel, save}));

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save, &QPushButton::clicked, this, [this, &settings, amount] {
        Preferences{amount->text().isEmpty() ? std::nullopt : std::optional(amount->text().toDouble())}.save(settings);
        accept();
    });
}

} // namespace tw
