#include "ui/pages/CodePage.h"

#include "models/edit/Edits.h"
#include "models/edit/Options.h"
#include "models/planning/Software.h"
#include "ui/dialogs/Prompts.h"
#include "ui/pages/ArgumentsCard.h"
#include "ui/pages/Form.h"
#include "ui/pages/ProjectCard.h"
#include "ui/widgets/ChoiceCard.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/ListEditor.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrapLayout.h"

namespace tw {

CodePage::CodePage(Document& document, Prompts& prompts)
    : Page(document, Step::Code, tr("Your training code"), tr("What the machines run.")), m_prompts(prompts)
{
    addKinds();
    column()->addWidget(new ProjectCard(*this, prompts));
    addProgram();
    column()->addWidget(new ArgumentsCard(*this));
    addVariables();
}

void CodePage::addKinds()
{
    auto* grid = new WrapLayout(space::m, textWidth(24));
    column()->addLayout(grid);
    const auto add = [this, grid](CodeKind kind, const QString& name, const ChoiceCard::Content& content) {
        auto* card = new ChoiceCard(name, content);
        grid->addWidget(card);
        onRefresh([this, card, kind] { card->setChecked(job().code.kind == kind); });
        connect(card, &ChoiceCard::clicked, this, [this, kind] {
            document().edit(tr("Change the kind of code"), [&](Job& job) {
                setCodeKind(job, kind, document().catalog(), document().service().capabilities());
            });
        });
        return card;
    };
    ChoiceCard* project =
        add(CodeKind::Project, "kindProject", {tr("A script or folder"), tr("Runs as it does on your computer.")});
    add(CodeKind::Container, "kindContainer", {tr("A container"), tr("A Docker image that you have pushed.")});
    add(CodeKind::Python, "kindPython", {tr("A Python package"), tr("Installed in the service’s own image.")});
    onRefresh([this, project] { project->setVisible(document().service().capabilities().runsProjects); });
}

void CodePage::chooseLocalCode(const QString& path)
{
    if (!path.isEmpty())
        document().edit(tr("Choose the code"), [&path](Job& job) { setLocalCode(job, {path}); });
}

void CodePage::addSources(Form& form)
{
    auto* sources = new QWidget;
    QVBoxLayout* rows = makeColumn(sources, 0, space::s);
    auto* local = new ListEditor("localCode", {tr("A script or folder on this computer")}, {});
    auto* archives = new ListEditor("packages", {"gs://bucket/trainer-0.1.tar.gz"}, {});
    auto* buttons = new WrapLayout(space::s);
    rows->addLayout(buttons);
    rows->addWidget(local);
    rows->addWidget(archives);
    bindWords(
        *this, local, tr("Change the code"), [](const Job& job) { return job.wizard.localCode; }, setLocalCode);
    bindWords(
        *this, archives, tr("Change the archives"), [](const Job& job) { return job.code.packages; },
        [](Job& job, const QStringList& list) { job.code.packages = list; });

    QPushButton* script = makeButton(tr("Choose a script…"), "chooseScript");
    QPushButton* folder = makeButton(tr("Choose a folder…"), "chooseFolder");
    QPushButton* archive = makeButton(tr("Add a gs:// archive"), "addArchive");
    for (QPushButton* button : {script, folder, archive})
        buttons->addWidget(button);
    connect(script, &QPushButton::clicked, this, [this] {
        chooseLocalCode(
            m_prompts.fileToOpen(this, tr("Choose your training script"), tr("Python code (*.py *.tar.gz *.whl)")));
    });
    connect(folder, &QPushButton::clicked, this,
            [this] { chooseLocalCode(m_prompts.folderToOpen(this, tr("Choose the folder with your code"))); });
    connect(archive, &QPushButton::clicked, archives, &ListEditor::startRow);

    form.addRow(
        {tr("Code"),
         tr("A folder or archive that pip can install, or a script that stands alone. It is uploaded for you.")},
        sources, {FieldId::LocalCode, FieldId::Packages}, [=](const Field& field) -> QWidget* {
            return field.index < 0 ? script
                                   : (field.id == FieldId::LocalCode ? local : archives)->editorAt(field.index);
        });
}

void CodePage::addProgram()
{
    QVBoxLayout* card = addCard(column());
    Form form(*this, card);
    auto* python = new QWidget;
    Form pythonForm(*this, makeColumn(python, 0, space::m));
    form.addWidget(python);
    tieToCapabilities(python, FieldId::Module);
    addSources(pythonForm);
    pythonForm.addText(
        FieldId::Module, "module",
        {tr("Module"), tr("The file to run, as Python imports it: train for train.py."), "trainer.task"});

    QWidget* prebuilt = form.addOptions(
        FieldId::Image, "prebuiltImage",
        {tr("Image"),
         tr("Python and the framework, ready installed. It follows your machines until you choose another.")},
        [this] { return imageOptions(job(), document().service()); });
    QWidget* runtime =
        form.addOptions(FieldId::RuntimeVersion, "runtime",
                        {tr("Runtime version"), tr("Decides which versions of the frameworks are installed.")},
                        [this] { return runtimeOptions(job(), document().catalog()); });
    QWidget* pythonVersion = form.addOptions(FieldId::PythonVersion, "pythonVersion",
                                             {tr("Python version"), tr("Each runtime has only some.")},
                                             [this] { return pythonOptions(job(), document().catalog()); });
    QWidget* image = form.addText(
        FieldId::Image, "image",
        {tr("Image"), tr("Its address in Artifact Registry."), "us-docker.pkg.dev/my-project/my-repo/trainer:latest"});
    QWidget* command = form.addWords(
        "command", {tr("Command"), tr("One word a row. Leave it empty to run the image’s own entry point."), "python"},
        FieldId::Command, &Code::command, tr("Add a word"));

    form.addServiceFields(Step::Code, Form::Prominence::Main);
    onRefresh([=, this] {
        const Code& code = job().code;
        const bool isPython = code.kind == CodeKind::Python;
        const bool hasRuntimes = document().service().capabilities().runtimeVersions;
        card->parentWidget()->setVisible(code.kind != CodeKind::Project);
        python->setVisible(isPython);
        prebuilt->setVisible(isPython && !hasRuntimes);
        runtime->setVisible(isPython && hasRuntimes);
        pythonVersion->setVisible(isPython && hasRuntimes);
        image->setVisible(!isPython
                          || (hasRuntimes && (!code.image.isEmpty() || image->isAncestorOf(window()->focusWidget()))));
        command->setVisible(!isPython || !code.command.isEmpty());
    });
}

void CodePage::addVariables()
{
    QVBoxLayout* card = addCard(column());
    Form form(*this, card);
    form.addPairs(
        "env",
        {tr("Environment variables"), tr("Set on every machine. Keep passwords and keys out of them."), tr("NAME")},
        FieldId::Env, [](Job& job) -> QList<NamedValue>& { return job.code.env; }, tr("Add a variable"));
    onRefresh([this, card] { card->parentWidget()->setVisible(document().service().capabilities().environment); });
}

} // namespace tw
