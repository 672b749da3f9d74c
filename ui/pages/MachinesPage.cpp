#include "ui/pages/MachinesPage.h"

#include "models/code/LaunchCommand.h"
#include "models/edit/Edits.h"
#include "models/planning/Software.h"
#include "ui/pages/Form.h"
#include "ui/pages/PoolCard.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/TextEdits.h"
#include "ui/widgets/Theme.h"

#include <QCheckBox>

namespace tw {

MachinesPage::MachinesPage(Document& document)
    : Page(document, Step::Machines, tr("Machines for each role"),
           tr("Every machine in a role is the same. One machine is enough for most jobs."))
{
    addTierNotice();
    addPyTorchCard();
    for (const Role role : {Role::Master, Role::Worker, Role::ParameterServer, Role::Evaluator})
        column()->addWidget(new PoolCard(*this, role));
    column()->addWidget(makeLabel(tr("A machine type is a size: processor cores (vCPUs) and memory. An accelerator is "
                                     "a GPU or TPU. Point at any field for its meaning."),
                                  TextStyle::Small));
}

void MachinesPage::addTierNotice()
{
    auto* notice = new QFrame;
    notice->setProperty("tint", "info");
    QHBoxLayout* row = makeRow(notice, space::m, space::m);
    QLabel* text = makeLabel({});
    QPushButton* customize = makeButton(tr("Customize"), "customizeMachines");
    row->addWidget(text, 1);
    row->addWidget(customize);
    column()->addWidget(notice);
    connect(customize, &QPushButton::clicked, &document(), &Document::customizeTier);
    onRefresh([this, notice, text] {
        const Tier* tier = namedTierOf(job(), document().catalog(), document().service().capabilities());
        notice->setVisible(tier);
        text->setText(tier ? tr("The %1 tier fixes these machines. Customize it to change them.").arg(tier->id)
                           : QString());
    });
}

QString MachinesPage::describeInAll() const
{
    const Service& service = document().service();
    const auto machines = machinesInAll(job(), service);
    if (!machines)
        return {};
    QString text = *machines == 1 ? tr("Just the master") : tr("1 master + %Ln workers", nullptr, int(*machines - 1));
    QStringList accelerators;
    for (const auto& [label, total] : totalsOf(service.cluster(job()), service.catalog()).accelerators)
        accelerators.append(tr("%1 × %2").arg(formatNumber(total.value), label));
    return accelerators.isEmpty() ? text : tr("%1, with %2 in all").arg(text, joinAnd(accelerators));
}

void MachinesPage::addPyTorchCard()
{
    QVBoxLayout* card = addCard(column());
    card->setContentsMargins(space::l, space::m, space::l, space::m);
    auto* count = new CountEdit("machinesInAll");
    count->setAccessibleName(tr("Machines in all"));
    QLabel* title = makeLabel(tr("Machines in all"), TextStyle::Heading);
    title->setWordWrap(false);
    title->setMinimumWidth(0);
    QLabel* split = makeLabel({}, TextStyle::Muted);
    split->setObjectName("machinesInAllText");
    QHBoxLayout* row = makeRow(nullptr, 0, space::m);
    row->addWidget(title);
    row->addWidget(count);
    row->addWidget(split, 1);
    card->addLayout(row);

    auto* launcher = new QCheckBox(tr("Start one process for each GPU, with torchrun"));
    launcher->setObjectName("launcher");
    QWidget* launcherRow =
        Form(*this, card)
            .addRow({.help = tr("For code that uses DistributedDataParallel or FSDP. The exports show the command.")},
                    launcher, {FieldId::Launcher});

    connect(count, &QLineEdit::textEdited, this, [this](const QString& text) {
        if (const qint64 machines = Count::fromText(text).valueOr(0); machines > 0)
            document().edit(
                tr("Change the number of machines"),
                [&](Job& job) { setMachinesInAll(job, machines, document().registry()); }, "machinesInAll");
    });
    const auto showCount = [this, count] {
        const auto machines = machinesInAll(job(), document().service());
        count->showText(machines ? QString::number(*machines) : QString());
    };
    connect(count, &QLineEdit::editingFinished, this, showCount);
    connect(launcher, &QCheckBox::clicked, this, [this](bool on) {
        document().edit(tr("Change the launcher"), [on](Job& job) {
            if (job.code.kind == CodeKind::Project)
                job.wizard.localProject.singleProcess = !on;
            else
                job.wizard.launcher = on;
        });
    });
    onRefresh([this, card, split, launcher, launcherRow, showCount] {
        card->parentWidget()->setVisible(job().wizard.framework == Framework::PyTorch
                                         && document().service().capabilities().has(FieldId::Launcher));
        showCount();
        split->setText(describeInAll());
        const QList<Pool> cluster = document().service().cluster(job());
        const bool isProject = job().code.kind == CodeKind::Project;
        launcher->setChecked(isProject ? !job().wizard.localProject.singleProcess : job().wizard.launcher);
        launcherRow->setVisible(isProject
                                    ? couldUseTorchrun(job(), document().codeFacts(), cluster, document().catalog())
                                    : launcherProcesses(job(), cluster, document().catalog()) > 0);
    });
}

} // namespace tw
