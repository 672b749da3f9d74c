#include "models/export/Export.h"

#include "models/export/Resolve.h"
#include "models/export/Uploads.h"
#include "models/formats/Escaping.h"
#include "models/formats/Json.h"
#include "models/formats/Python.h"
#include "models/formats/Yaml.h"
#include "models/store/JobFile.h"

#include <QDir>

namespace tw {
namespace {

QString uploadScript(const QList<Upload>& uploads, const Service& service)
{
    return writeShell({uploadCommands(uploads, service.capabilities()), true});
}

QStringList uploadNotes(const QList<Upload>& uploads, const QString& how)
{
    QStringList notes;
    for (const Upload& upload : uploads)
        notes.append(how.arg(QDir(upload.source.path).dirName(), upload.archive.section("/code/", 0, -2) + "/code/"));
    return notes;
}

QString blanksMessage(const QStringList& blanks)
{
    return tr("Not submitted. First replace %1, and delete this line.").arg(joinAnd(blanks));
}

QStringList blanksNote(const QStringList& blanks)
{
    return blanks.isEmpty() ? QStringList()
                            : QStringList{tr("It stops without submitting until you fill in %1.").arg(joinAnd(blanks))};
}

Export exportYaml(const Job& job, const QList<CodeFacts>& code, const Service& service, const QString& fileName)
{
    const JobWithPlaceholders blanked = withMissingValuesNamed(job, service, DefaultProject::Used);
    const ConfigFile config = service.configFile(service.write(resolve(job, code, service)), fileName);
    const QList<Upload> uploads = plannedUploads(blanked.job, code);

    Export result{.notes =
                      uploadNotes(uploads, tr("First upload %1 to %2, with the commands at the end of the file."))};
    if (!config.refusal.isEmpty())
        result.notes.prepend(config.refusal);
    result.text = commentLine(service.configFile(service.write(resolve(blanked.job, code, service)), fileName).command);
    for (const QString& note : std::as_const(result.notes))
        result.text += commentLine(note);

    const int headerLines = int(result.text.count(u'\n'));
    QHash<QString, int> lines;
    result.text += writeYaml(config.content, &lines);
    for (auto it = lines.cbegin(); it != lines.cend(); ++it)
        result.lines.insert(config.root.isEmpty() ? it.key() : config.root + u'.' + it.key(), it.value() + headerLines);

    if (!uploads.isEmpty()) {
        result.text += u'\n' + commentLine(tr("To pack and upload the code, run this without the # signs:"));
        for (const QString& line : uploadScript(uploads, service).split(u'\n', Qt::SkipEmptyParts))
            result.text += commentLine(line);
    }
    return result;
}

Export exportCommand(const Job& job, const QList<CodeFacts>& code, const Service& service)
{
    const JobWithPlaceholders blanked = withMissingValuesNamed(job, service, DefaultProject::Used);
    Result<ShellScript> script = service.command(service.write(resolve(blanked.job, code, service)));
    if (!script)
        return {.refusal = tr("%1 The Python export can send it.").arg(script.error().message)};

    const QList<Upload> uploads = plannedUploads(blanked.job, code);
    script->commands = uploadCommands(uploads, service.capabilities()) + script->commands;
    script->usesScratch = script->usesScratch || !uploads.isEmpty();
    if (!blanked.blanks.isEmpty())
        script->commands.prepend({{"echo " + shellQuote(blanksMessage(blanked.blanks)) + " >&2 && false"}});

    Export result{.text = writeShell(*script),
                  .notes = blanksNote(blanked.blanks)
                           + uploadNotes(uploads, tr("It packs %1, and uploads it to %2 before it submits."))};
    if (job.run.project.isEmpty() && service.capabilities().hasProjects())
        result.notes.append(tr("The job names no project, so gcloud uses your default one."));
    return result;
}

Export exportPython(const Job& job, const QList<CodeFacts>& code, const Service& service, ExportKind kind)
{
    const JobWithPlaceholders blanked = withMissingValuesNamed(job, service, DefaultProject::NotUsed);
    const Request request = service.write(resolve(blanked.job, code, service));
    const Result<PythonProgram> program =
        kind == ExportKind::Sdk ? service.sdkProgram(request) : service.python(request);
    if (!program)
        return {.refusal = tr("%1 The Python dict can send it.").arg(program.error().message)};
    const QList<Upload> uploads = plannedUploads(blanked.job, code);
    const QStringList notes = uploadNotes(
        uploads, tr("Before it submits, it packs %1 and uploads it to %2, with bash, trainwright-cli and gcloud."));

    QString text = program->definitions;
    QStringList main = program->submit;
    if (!uploads.isEmpty()) {
        text += u'\n';
        for (const QString& note : notes)
            text += commentLine(note);
        text += "upload_code = "
                + writePython(Tree::list(uploadScript(uploads, service).split(u'\n', Qt::SkipEmptyParts))) + u'\n';
        main = QStringList{"import subprocess", "",
                           R"(subprocess.run(["bash", "-c", "\n".join(upload_code)], check=True))", ""}
               + main;
    }
    if (!blanked.blanks.isEmpty())
        main.prepend(QString("raise SystemExit(%1)").arg(pythonQuote(blanksMessage(blanked.blanks))));
    text += "\nif __name__ == \"__main__\":\n";
    for (const QString& line : std::as_const(main))
        text += line.isEmpty() ? QString(u'\n') : "    " + line + u'\n';
    return {.text = text, .notes = blanksNote(blanked.blanks) + notes};
}

} // namespace

Request requestOf(const Job& job, const QList<CodeFacts>& code, const ServiceRegistry& registry)
{
    const Service& service = registry.service(job);
    return service.write(resolve(sendable(job, service.capabilities()), code, service));
}

Request requestOf(const Job& job, const ServiceRegistry& registry)
{
    return requestOf(job, registry.code().factsOf(sendable(job, registry.service(job).capabilities())), registry);
}

Export exportJob(const Job& whole, ExportKind kind, const ServiceRegistry& registry, const QString& fileName)
{
    const Service& service = registry.service(whole);
    const Job job = sendable(whole, service.capabilities());
    const QList<CodeFacts> code = registry.code().factsOf(job);
    switch (kind) {
    case ExportKind::Yaml:
        return exportYaml(job, code, service, fileName);
    case ExportKind::Command:
        return exportCommand(job, code, service);
    case ExportKind::Python:
    case ExportKind::Sdk:
        return exportPython(job, code, service, kind);
    case ExportKind::Json:
        return {
            .text = writeJson(requestOf(job, registry).body),
            .notes = uploadNotes(
                plannedUploads(job, code),
                tr("First upload %1 to %2. Click Upload code, or run the commands at the end of the YAML export."))};
    case ExportKind::JobFile:
        break;
    }
    return {.text = writeJobFile(whole)};
}

QList<Finding> concernsAboutExport(QList<Finding> findings)
{
    findings.removeIf([](const Finding& finding) {
        return finding.severity != Severity::Error
               && !QStringList{"secret", "local-code-missing", "undecodable-text"}.contains(finding.rule);
    });
    return findings;
}

} // namespace tw
