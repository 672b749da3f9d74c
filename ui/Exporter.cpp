#include "ui/Exporter.h"

#include "models/workflow/Files.h"
#include "models/workflow/Summary.h"
#include "ui/Document.h"
#include "ui/dialogs/Prompts.h"

#include <QClipboard>
#include <QFileInfo>
#include <QGuiApplication>

namespace tw {

QList<ExportForm> exportForms()
{
    return {
        {ExportKind::Yaml, "yaml", "YAML", tr("YAML config"),
         tr("The file that gcloud takes; its first line is the command that submits it."), "config.yaml"},
        {ExportKind::Command, "command", "gcloud", tr("gcloud command"),
         tr("The quickest way to run the job: paste it into bash or zsh, with gcloud installed and signed in."),
         "submit.sh"},
        {ExportKind::Python, "python", "Python", tr("Python dict"),
         tr("For a script or a notebook, with the lines that submit it."), "submit.py"},
    };
}

Exporter::Exporter(Document& document, Prompts& prompts, QWidget* window)
    : m_document(document), m_prompts(prompts), m_window(window)
{
}

bool Exporter::mayExport(const ExportForm& form)
{
    if (const QString refusal = exportJob(m_document.job(), form.kind, m_document.workbench()).refusal;
        !refusal.isEmpty()) {
        m_prompts.tell(m_window, tr("There is no %1 for this job").arg(form.title), refusal);
        return false;
    }
    QStringList concerns;
    for (const Finding& finding : m_document.findings()) {
        if (finding.severity == Severity::Error || finding.rule == "secret" || finding.rule == "local-code-missing")
            concerns.append("• " + placedMessage(finding, m_document.job()));
    }
    const QString question = countOf(m_document.findings(), Severity::Error) > 0
                                 ? tr("The service would refuse this job. Export it anyway?")
                                 : tr("Export it in spite of this?");
    return concerns.isEmpty()
           || m_prompts.confirm(m_window, question, concerns.mid(0, 6).join(u'\n'), tr("Export anyway"));
}

void Exporter::copy(const ExportForm& form)
{
    if (!mayExport(form))
        return;
    QGuiApplication::clipboard()->setText(exportJob(m_document.job(), form.kind, m_document.workbench()).text);
    emit copied(form.id);
    emit reported(tr("Copied the %1.").arg(form.title));
}

void Exporter::save(const ExportForm& form)
{
    const QString path =
        mayExport(form) ? m_prompts.fileToSave(m_window, tr("Save the %1").arg(form.title), form.fileName) : QString();
    if (path.isEmpty())
        return;
    const Result<void> saved =
        saveFile(path, exportJob(m_document.job(), form.kind, m_document.workbench(), QFileInfo(path).fileName()).text);
    if (saved)
        emit reported(tr("Saved %1.").arg(path));
    else
        m_prompts.tell(m_window, tr("The %1 was not saved").arg(form.title), describeFailure(path, saved.error()));
}

} // namespace tw
