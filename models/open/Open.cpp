#include "models/open/Open.h"

#include "models/formats/FieldReader.h"
#include "models/formats/SourceText.h"
#include "models/open/OpenScript.h"
#include "models/open/OpenTree.h"
#include "models/store/JobFile.h"

#include <QDir>
#include <QRegularExpression>

namespace tw {
namespace {

Result<OpenedJob> openOwnFile(const ParsedText& parsed, const QString& folder, const ServiceRegistry& registry)
{
    Result<Job> job = readJobFile(parsed.tree);
    if (!job)
        return tl::make_unexpected(job.error());
    if (!registry.findService(job->service))
        return failure(tr("“%1” is not a service that this Trainwright knows.").arg(excerpt(job->service)),
                       parsed.tree["service"].line);
    if (job->code.kind == CodeKind::Project && !registry.service(*job).capabilities().runsProjects)
        return failure(tr("Only Vertex AI runs code of the kind “project”."), parsed.tree.at("code.kind").line);
    // A job file that is kept with its project names it as ".".
    if (QString& project = job->wizard.localProject.folder; !project.isEmpty() && QDir(folder).exists(project))
        project = QDir::cleanPath(QDir(folder).absoluteFilePath(project));
    dropSubmissionLabel(*job);
    return OpenedJob{*job, Origin::JobFile, parsed.findings, parsed.tree};
}

std::optional<Result<OpenedJob>> openConfig(ParsedText parsed, const QString& folder, const ServiceRegistry& registry)
{
    if (isJobFile(parsed.tree))
        return openOwnFile(parsed, folder, registry);
    if (!serviceFor(parsed.tree, registry))
        parsed = withTopKeyCorrected(parsed).value_or(parsed);
    const Service* service = serviceFor(parsed.tree, registry);
    if (!service)
        return std::nullopt;
    const Tree respelt = withCamelCaseKeys(parsed.tree);
    QString incompatibility = service->configShapeProblem(respelt);
    if (incompatibility.isEmpty() && respelt.keys() != parsed.tree.keys())
        incompatibility = tr("gcloud does not merge its flags into snake_case keys, and does not check them.");
    if (!incompatibility.isEmpty())
        parsed.findings.append({.rule = "gcloud-shape",
                                .severity = Severity::Note,
                                .message = tr("%1 The exports have the right shape.").arg(incompatibility),
                                .line = std::max(1, parsed.tree.line)});
    return openTree(parsed.tree, *service).map([&parsed](OpenedJob opened) {
        opened.findings = parsed.findings + opened.findings;
        return opened;
    });
}

/// A dict can pass for YAML, which would take its variables and None for text.
bool isPythonLiteral(const QString& text)
{
    static const QRegularExpression start(R"(\A(?:\s|#.*)*+[\[{](?:[\s\[{]|#.*|//.*)*+(?:(')|"))");
    static const QRegularExpression pythonic(
        R"re("(?:[^"\\\n]|\\.)*+"(*SKIP)(*F)|#.*(*SKIP)(*F)|\b(?:None|True|False)\b|\bf["']|[(+%]|//|/\*|:\s*[a-z]\w*[_.][\w.]+\s*[,}])re");
    const auto match = start.match(text);
    return match.hasMatch() && (match.capturedLength(1) > 0 || text.contains(pythonic));
}

/// Tries each kind of text. Where none holds a job, the failure is that of the kind that it looks most like.
Result<OpenedJob> openText(const QString& text, const QStringList& neighbours, const QString& folder,
                           const ServiceRegistry& registry)
{
    static const QRegularExpression cellMagic(R"(\A\s*\K%%writefile.*)");
    static const QRegularExpression command(R"((?m)^(?![ \t]*#).*gcloud\s(?:.*\s)?(?:ai|ai-platform|ml|ml-engine)\s)");
    static const QRegularExpression pythonStatement(
        R"((?m)^[ \t]*(?:[\w.]+(?:: *[\w.\[\], ]+)? *= *(?:[\[{(]|dict\(|[\w.]+\()|import |from \w|def |return |dict\(|[\w.]+\())");
    const bool isLiteral = isPythonLiteral(text);
    const Result<ParsedText> parsed = isLiteral ? failure({}) : readStructured(QString(text).remove(cellMagic));
    if (const auto config =
            parsed && !text.contains("%%writefile") ? openConfig(*parsed, folder, registry) : std::nullopt)
        return *config;
    if (!parsed && parsed.error().isOverLimit)
        return tl::make_unexpected(parsed.error());
    const auto asCommand = openCommand(text, neighbours, folder, registry);
    if (asCommand && (*asCommand || asCommand->error().isOverLimit))
        return *asCommand;
    const auto asPython = isLiteral || text.contains(pythonStatement) ? openPython(text, registry) : std::nullopt;
    if (asPython && *asPython)
        return *asPython;
    if (const auto config = parsed ? openConfig(*parsed, folder, registry) : std::nullopt)
        return *config;
    if (asCommand && text.contains(command))
        return *asCommand;
    if (asPython)
        return *asPython;
    if (parsed && parsed->tree.isNull())
        return failure(tr("The file is empty, or has only comments."));
    if (!parsed && !isLiteral && !text.contains(pythonStatement)
        && !text.contains(QRegularExpression(R"((?m)^#!|^\s*gcloud\s)")))
        return tl::make_unexpected(parsed.error());
    return failure(tr("This is not a training job: it has no trainingInput, workerPoolSpecs or jobSpec, and no gcloud "
                      "command that submits one."),
                   parsed ? parsed->tree.line : 1);
}

} // namespace

int OpenedJob::lineOf(const Finding& finding, const ServiceRegistry& registry) const
{
    if (finding.line > 0)
        return finding.line;
    const auto lineAt = [&](const Field& field) {
        const QString path =
            origin == Origin::JobFile ? jobFilePathOf(job, field) : registry.service(job).pathOf(job, field);
        return path.isEmpty() ? 0 : source.at(path).line;
    };
    // Where a pool lacks the field, the nearest of its other fields stands for it.
    QList<Field> places{finding.field};
    for (const FieldId id : {FieldId::Accelerator, FieldId::Machine, FieldId::Count}) {
        if (finding.field.role && (id != FieldId::Accelerator || finding.field.id == FieldId::AcceleratorCount))
            places.append({id, finding.field.role});
    }
    for (const Field& place : std::as_const(places)) {
        if (const int line = lineAt(place); line > 0)
            return line;
    }
    return 0;
}

Result<OpenedJob> openJob(const QByteArray& bytes, const ServiceRegistry& registry, const QString& folder)
{
    const Result<SourceText> whole = decodeSource(bytes);
    if (!whole)
        return tl::make_unexpected(whole.error());
    const auto open = [&](const SourceText& raw, const QStringList& neighbours) {
        const SourceText source = withPlainCharacters(raw);
        return openText(source.text, neighbours, folder, registry).map([&source](OpenedJob opened) {
            opened.findings = source.findings + opened.findings;
            return opened;
        });
    };
    const QList<SourceText> blocks = fencedBlocks(*whole);
    QStringList texts;
    for (const SourceText& block : blocks)
        texts.append(withPlainCharacters(block).text);
    // A page often shows a config and then the command that takes it; the command says more.
    std::optional<Result<OpenedJob>> best;
    for (const SourceText& block : blocks) {
        const Result<OpenedJob> opened = open(block, texts);
        if (!best || (opened && (!*best || ((*best)->origin != Origin::Script && opened->origin == Origin::Script))))
            best = opened;
        if (!opened && opened.error().isOverLimit)
            return opened;
    }
    if (best && *best)
        return *best;
    const Result<OpenedJob> opened = open(*whole, {});
    return opened || !best ? opened : *best;
}

Rules readingRules()
{
    return {
        {"unreadable", Severity::Error, tr("The file can be read as a job."),
         tr("The message names the cause and the line. The exit status is 2."), nullptr},
        {"duplicate-key", Severity::Warning, tr("No key is given twice."),
         tr("gcloud takes the first and other readers the last."), nullptr},
        {"unquoted-value", Severity::Warning, tr("Text that looks like a number, date or boolean is in quotes."),
         tr("gcloud reads 2.10 as the number 2.1 and yes as true, and then fails."), nullptr},
        {"mended-text", Severity::Warning, tr("The text is as gcloud reads it."),
         tr("Other encodings, code fences, tabs, curly quotes and no-break spaces are mended on opening."), nullptr},
        {"mended-slip", Severity::Warning, tr("A command or dict has no slip."),
         tr("A stray backslash, a missing comma or a misspelt top key is read as it was meant."), nullptr},
        {"other-spelling", Severity::Warning, tr("Tiers and accelerators are spelt as the API spells them."),
         tr("gcloud’s flags take basic-gpu; its config files take only BASIC_GPU."), nullptr},
        {"gcloud-shape", Severity::Warning, tr("A config has the shape that gcloud’s --config takes."),
         tr("gcloud sends other shapes on without a word, and the service refuses them."), nullptr},
        {"config-missing", Severity::Todo, tr("A command’s --config file can be found."),
         tr("It is looked for in the script and in the script’s folder, and nowhere else."), nullptr},
        {"config-read", Severity::Note, tr("Tells which file or dict a script’s job was read from."),
         tr("Nothing in a script is ever run."), nullptr},
        {"unread-flag", Severity::Warning, tr("Every part of a command has a place in the job."),
         tr("What has none is left out."), nullptr},
        {"unread-part", Severity::Todo, tr("No whole block of the job is an unknown variable or expression."),
         tr("A single value becomes a blank to fill in, but a block has to be set up in the wizard."), nullptr},
        {"service-refusal", Severity::Error,
         tr("Shows the service’s own refusal of a submitted job, at the field that it names."),
         tr("The service knows things that no catalog does, such as what your project may use."), nullptr},
        {"server-fields", Severity::Note, tr("Tells of fields from a job’s description that are left out."),
         tr("State, times and results belong to a job that has run, not to a new one."), nullptr},
    };
}

} // namespace tw
