#include "models/workflow/Open.h"

#include "models/formats/Source.h"
#include "models/formats/TreeTaker.h"
#include "models/planning/Software.h"
#include "models/workflow/Edits.h"
#include "models/workflow/JobFile.h"

#include <QFileInfo>

namespace tw {
namespace {

/// gcloud reads YAML 1.1, where these are numbers, dates or booleans unless quoted.
bool isMisreadByGcloud(const Tree& node)
{
    return node.isScalar() && !node.quoted
           && (node.kind() != Tree::Kind::String
               || matchesWhole(R"([yYnN]|0[0-7]+|0x[\da-fA-F]+|\d+(:[0-5]?\d)+|\d{4}-\d\d-\d\d)", node.text()));
}

QList<Finding> findUnquoted(const Job& job, const Tree& source, const Service& service)
{
    QList<Finding> findings;
    for (const Field& field : filledFields(job)) {
        if (field.id < FieldId::Packages || field.id == FieldId::Extra)
            continue;
        const Tree& node = source.at(service.pathOf(job, field) + (field.id == FieldId::Env ? ".value" : ""));
        if (isMisreadByGcloud(node))
            findings.append(
                {.rule = "unquoted-value",
                 .severity = Severity::Warning,
                 .field = field,
                 .message = tr("Without quotes, gcloud would not read this %1 as text; the exports add them.")
                                .arg(field.label()),
                 .line = node.line});
    }
    return findings;
}

Result<Opened> openServiceFile(const Parsed& parsed, const Workbench& workbench)
{
    const Tree tree = withCamelCaseKeys(parsed.tree);
    for (const Service* service : workbench.services()) {
        if (!service->recognizes(tree))
            continue;
        try {
            const Reading reading = service->read(tree);
            Opened opened{.job = {reading.spec, {}}, .findings = parsed.findings, .source = reading.source};
            dropSubmissionLabel(opened.job);
            opened.findings += findUnquoted(opened.job, opened.source, *service);
            if (!reading.dropped.isEmpty())
                opened.findings.append(
                    {.rule = "server-fields",
                     .severity = Severity::Note,
                     .message = tr("Fields that the server sets are left out: %1.").arg(joinAnd(reading.dropped)),
                     .line = reading.source[reading.dropped.first()].line});
            return opened;
        } catch (const Failure& refusal) {
            return tl::make_unexpected(refusal);
        }
    }
    if (tree.isNull())
        return failure(tr("The file is empty, or has only comments."));
    return failure(tr("This is not a training job: it has no trainingInput, workerPoolSpecs or jobSpec."), tree.line);
}

void overrideCode(Job& job, const Overrides& overrides, const Service& service)
{
    Code& code = job.code;
    if (overrides.texts.contains(FieldId::Module) || !overrides.packages.isEmpty())
        code.kind = CodeKind::Python;
    if (!overrides.packages.isEmpty())
        code.packages = job.wizard.localCode = {};
    for (const QString& package : overrides.packages) {
        if (package.contains("://"))
            code.packages.append(package);
        else
            addLocalCode(job, QFileInfo(package).absoluteFilePath());
    }
    const bool hasPython = code.kind == CodeKind::Python
                           && (!code.module.isEmpty() || !code.packages.isEmpty() || !job.wizard.localCode.isEmpty());
    if (overrides.texts.contains(FieldId::Image)) {
        code.runtimeVersion = code.pythonVersion = QString();
        if (code.module.isEmpty() && overrides.packages.isEmpty())
            code.kind = CodeKind::Container;
    } else if (overrides.framework == Framework::Container && !hasPython) {
        code.kind = CodeKind::Container;
    } else if (overrides.framework && hasPython && !service.offer().runtimeVersions) {
        preselectSoftware(job, service.catalog(), service.offer());
    }
}

} // namespace

int Opened::lineOf(const Finding& finding, const Workbench& workbench) const
{
    if (finding.line > 0)
        return finding.line;
    const auto lineAt = [&](const Field& field) {
        const QString path = isJobFile ? jobFilePathOf(job, field) : workbench.service(job).pathOf(job, field);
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

Result<Opened> openJob(const QByteArray& bytes, const Workbench& workbench)
{
    const Result<Parsed> parsed = readSource(bytes);
    if (!parsed)
        return tl::make_unexpected(parsed.error());
    if (!isJobFile(parsed->tree))
        return openServiceFile(*parsed, workbench);

    Result<Job> job = readJobFile(parsed->tree);
    if (!job)
        return tl::make_unexpected(job.error());
    if (!workbench.findService(job->service))
        return failure(tr("“%1” is not a service that this Trainwright knows.").arg(excerpt(job->service)),
                       parsed->tree["service"].line);
    dropSubmissionLabel(*job);
    return Opened{*job, true, parsed->findings, parsed->tree};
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
        {"service-refusal", Severity::Error,
         tr("Shows the service’s own refusal of a submitted job, at the field that it names."),
         tr("The service knows things that no catalog does, such as what your project may use."), nullptr},
        {"server-fields", Severity::Note, tr("Tells of fields from a job’s description that are left out."),
         tr("State, times and results belong to a job that has run, not to a new one."), nullptr},
    };
}

void applyOverrides(Job& job, const Overrides& overrides, const Workbench& workbench)
{
    const Code before = job.code;
    for (auto it = overrides.texts.begin(); it != overrides.texts.end(); ++it)
        setText(job, it.key(), it.value());
    job.wizard.framework = overrides.framework.value_or(job.wizard.framework);
    overrideCode(job, overrides, workbench.service(job));

    // A role with code of its own takes the override wherever it agreed with the master.
    for (Pool& pool : job.pools) {
        if (!pool.code || pool.code->image != before.image || pool.code->kind != before.kind)
            continue;
        pool.code->kind = job.code.kind;
        pool.code->image = job.code.image;
        if (pool.code->module == before.module)
            pool.code->module = job.code.module;
        if (pool.code->packages == before.packages)
            pool.code->packages = job.code.packages;
    }
}

} // namespace tw
