#include "ui/pages/JobPage.h"

#include "models/edit/Edits.h"
#include "models/edit/Options.h"
#include "models/edit/Summary.h"
#include "ui/pages/Form.h"
#include "ui/widgets/ChoiceCard.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Fold.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrapLayout.h"

#include <QDateTime>
#include <QPlainTextEdit>
#include <QSignalBlocker>

namespace tw {

JobPage::JobPage(Document& document) : Page(document, Step::Job, tr("Where and how it runs"), {})
{
    onRefresh([this] { setIntroduction(this->document().service().capabilities().needs); });
    addIdentity();
    addTuning();
    addLimits();
    addNotes();
    addMoreSettings();
}

void JobPage::addIdentity()
{
    Form form(*this, addCard(column()));
    QPushButton* suggest = makeButton(tr("Suggest"), "suggestName");
    connect(suggest, &QPushButton::clicked, this, [this] {
        document().edit(tr("Change the name"),
                        [](Job& job) { job.run.name = suggestedName(QDateTime::currentDateTime()); });
    });
    form.addText(FieldId::Name, "name", {tr("Name"), tr("What the job is called in lists and in the console.")},
                 suggest);
    form.addText(FieldId::Project, "project",
                 {tr("Project"), tr("Its ID, from the home page of the Cloud console."), "my-project-123456"});
    form.addOptions(FieldId::Region, "region",
                    {tr("Region"), tr("Where the machines run. Choose the region that your bucket is in, if you can.")},
                    [this] { return regionOptions(job(), document().service()); });
    form.addServiceFields(Step::Job, Form::Prominence::Main);
    form.addText(FieldId::OutputFolder, "outputFolder",
                 {tr("Output folder"), tr("Where the results go."), "gs://my-bucket/runs/first"});
}

QWidget* JobPage::makeCapacityCards()
{
    auto* cards = new QWidget;
    auto* grid = new WrapLayout(space::s, textWidth(20));
    cards->setLayout(grid);
    for (const Service* service : document().registry().services()) {
        const QList<AllowedValue>& capacities = service->capabilities().capacities;
        for (const AllowedValue& capacity : capacities) {
            // The default is left unset, so that exports say no more than they must.
            const QString value = &capacity == capacities.constData() ? QString() : capacity.value;
            auto* card = new ChoiceCard("capacity_" + capacity.value);
            grid->addWidget(card);
            connect(card, &ChoiceCard::clicked, this, [this, value] {
                document().edit(tr("Change the capacity"), [&value](Job& job) { job.run.capacity = value; });
            });
            onRefresh([this, card, service, capacity, value] {
                card->setVisible(&document().service() == service);
                Spec priced = job();
                priced.run.capacity = value;
                card->setContent({.title = capacity.label,
                                  .purpose = capacity.help,
                                  .price = formatRate(document().service().cost(priced).total)});
                card->setChecked(job().run.capacity == value || job().run.capacity == capacity.value);
            });
        }
    }
    return cards;
}

void JobPage::addLimits()
{
    Form form(*this, addCard(column()));
    form.addDuration(FieldId::TimeLimit, "timeLimit",
                     {tr("Time limit"), tr("The job is stopped after this long, which caps what it can cost.")});
    QWidget* cards = makeCapacityCards();
    QWidget* capacity =
        form.addRow({tr("Capacity"), tr("How the machines are got and paid for.")}, cards, {FieldId::Capacity},
                    [cards](const Field&) { return cards->findChild<ChoiceCard*>(); });
    onRefresh([this, capacity] { capacity->setVisible(!document().service().capabilities().capacities.isEmpty()); });
    form.addDuration(FieldId::ExpectedDuration, "expectedDuration",
                     {tr("Expected duration"), tr("Your guess, for the cost of the whole run on Review. Optional.")});
    form.addText(FieldId::Budget, "budget",
                 {tr("Budget in US dollars"),
                  tr("Warns if the job can cost more, and offers a time limit that keeps within it. Optional."), "50"});
    form.addPairs(
        "labels", {tr("Labels"), tr("For finding the job in lists and on your bill."), tr("key")}, FieldId::Labels,
        [](Job& job) -> QList<NamedValue>& { return job.run.labels; }, tr("Add a label"));
}

void JobPage::addTuning()
{
    QVBoxLayout* card = addCard(column(), tr("Tuning"));
    QLabel* about = makeLabel({}, TextStyle::Small);
    card->addWidget(about);
    Form form(*this, card);
    form.addText(FieldId::Trials, "trials",
                 {tr("Trials"), tr("How many times the job is run, each with other values.")});
    form.addText(
        FieldId::ParallelTrials, "parallelTrials",
        {tr("Trials at once"), tr("Each needs a whole cluster, so the cost per hour and the quota grow with it.")});
    addFindings(card, {FieldId::TuningExtra}, [](const Field&) { return nullptr; });
    onRefresh([this, card, about] {
        card->parentWidget()->setVisible(job().tuning.has_value());
        about->setText(describeStudy(job(), document().service()));
    });
}

void JobPage::addNotes()
{
    QPlainTextEdit* notes = makeTextBox("notes", tr("Notes"), 4);
    Form(*this, addCard(column()))
        .addRow({tr("Notes"),
                 tr("For whoever opens this job. They stay in the job file, and are not sent to the service.")},
                notes, {});
    connect(notes, &QPlainTextEdit::textChanged, this, [this, notes] {
        if (notes->toPlainText() != job().wizard.notes)
            document().edit(
                tr("Change the notes"), [notes](Job& job) { job.wizard.notes = notes->toPlainText(); }, "notes");
    });
    onRefresh([this, notes] {
        const QSignalBlocker quiet(notes);
        if (notes->toPlainText() != job().wizard.notes)
            notes->setPlainText(job().wizard.notes);
    });
}

void JobPage::addMoreSettings()
{
    auto* fold = new Fold("moreSettings", tr("Network, security and more"));
    QVBoxLayout* card = addCard(column());
    card->setContentsMargins(space::l, space::m, space::l, space::m);
    card->addWidget(fold);
    Form form(*this, fold->contents());
    for (const FieldInfo& info : fieldTable()) {
        if (info.form)
            form.addText(info.id, info.jobFilePath,
                         {tw::tr(info.form->title), tw::tr(info.form->help), info.form->example});
    }
    form.addServiceFields(Step::Job, Form::Prominence::Folded);
}

} // namespace tw
