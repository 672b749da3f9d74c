#include "ui/pages/WorkloadPage.h"

#include "models/edit/Edits.h"
#include "models/job/Names.h"
#include "models/services/migration/Move.h"
#include "ui/widgets/ChoiceCard.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrapLayout.h"

namespace tw {
namespace {

QString purposeOf(Framework framework)
{
    switch (framework) {
    case Framework::TensorFlow:
        return tr("Deep learning, with or without Keras.");
    case Framework::PyTorch:
        return tr("Deep learning, and most Hugging Face models.");
    case Framework::ScikitLearn:
        return tr("Classic machine learning on one machine.");
    case Framework::XGBoost:
        return tr("Boosted trees for tabular data.");
    default:
        return tr("Anything else, in a Docker image of yours.");
    }
}

} // namespace

WorkloadPage::WorkloadPage(Document& document)
    : Page(document, Step::Workload, tr("What do you want to train?"),
           tr("Nothing runs in the cloud, and nothing costs money, until you submit the job."))
{
    addServices();
    addFrameworks();
}

void WorkloadPage::addServices()
{
    column()->addSpacing(space::xs);
    column()->addWidget(makeLabel(tr("Service"), TextStyle::Section));
    auto* grid = new WrapLayout(space::m, textWidth(30));
    column()->addLayout(grid);
    for (const Service* service : document().registry().services()) {
        auto* card = new ChoiceCard("service_" + service->id(),
                                    {service->capabilities().name, service->capabilities().description});
        grid->addWidget(card);
        onRefresh([this, card, service] { card->setChecked(&document().service() == service); });
        connect(card, &ChoiceCard::clicked, this, [this, service] { document().moveTo(*service); });
    }
    addFindings(column(), {FieldId::Service}, [grid](const Field&) { return grid->itemAt(0)->widget(); });
}

void WorkloadPage::addFrameworks()
{
    column()->addSpacing(space::xs);
    column()->addWidget(makeLabel(tr("Framework"), TextStyle::Section));
    auto* grid = new WrapLayout(space::m, textWidth(28));
    column()->addLayout(grid);
    for (const Framework framework : allFrameworks()) {
        auto* card =
            new ChoiceCard("framework_" + frameworkId(framework), {frameworkLabel(framework), purposeOf(framework)});
        grid->addWidget(card);
        onRefresh([this, card, framework] { card->setChecked(job().wizard.framework == framework); });
        connect(card, &ChoiceCard::clicked, this, [this, framework] {
            document().edit(tr("Choose %1").arg(frameworkLabel(framework)),
                            [&](Job& job) { chooseFramework(job, framework, document().service()); });
        });
    }
    addFindings(column(), {FieldId::Framework}, [grid](const Field&) { return grid->itemAt(0)->widget(); });
}

} // namespace tw
