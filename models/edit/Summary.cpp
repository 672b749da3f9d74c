#include "models/edit/Summary.h"

#include "models/base/Duration.h"
#include "models/base/Secrets.h"
#include "models/code/LaunchCommand.h"
#include "models/job/Names.h"
#include "models/job/Study.h"
#include "models/planning/Fit.h"
#include "models/planning/Software.h"

#include <QFileInfo>

namespace tw {
namespace {

QString describeWhere(const Job& job, const Service& service)
{
    const QString name = job.run.name.isEmpty() ? tr("The job") : tr("“%1”").arg(excerpt(job.run.name));
    const QString region = job.run.region.isEmpty() ? tr("a region yet to be chosen") : excerpt(job.run.region);
    const QString project = job.run.project.isEmpty() ? tr("a project yet to be named")
                                                      : tr("the project %1").arg(excerpt(job.run.project));
    QString text =
        service.capabilities().hasProjects()
            ? tr("%1 runs on %2, in %3, billed to %4.").arg(name, service.capabilities().name, region, project)
            : tr("%1 runs on %2, in %3.").arg(name, service.capabilities().name, region);
    if (job.tuning)
        text += u' '
                + tr("It is a tuning job (trials: %1, at once: %2).")
                      .arg(job.tuning->maxTrials.isSet() ? excerpt(job.tuning->maxTrials.text()) : "1",
                           QString::number(parallelClusters(job)));
    return text;
}

QStringList describeProject(const Job& job, const ServiceRegistry& registry)
{
    const LocalProject& project = job.wizard.localProject;
    if (project.folder.isEmpty() || project.entry.isEmpty())
        return {tr("No script is chosen yet.")};
    const Service& service = registry.service(job);
    const Image* image = findProjectImage(job.code.image, service.catalog());
    QStringList sentences{
        tr("Runs %1 from %2.").arg(excerpt(project.entry), excerpt(QFileInfo(project.folder).fileName()))};
    if (!job.code.image.isEmpty())
        sentences.append(tr("The image is %1.")
                             .arg(image ? describeProjectImage(*image).replace(" · ", ", ") : excerpt(job.code.image)));
    if (usesTorchrun(job, registry.code().factsOf(job).value(0), service.cluster(job), service.catalog()))
        sentences.append(tr("torchrun starts its processes."));
    return sentences;
}

QString describeCode(const Job& job, const ServiceRegistry& registry)
{
    const Service& service = registry.service(job);
    const Code& code = job.code;
    QStringList sentences;
    if (code.kind == CodeKind::Project) {
        sentences = describeProject(job, registry);
    } else if (code.kind == CodeKind::Container) {
        sentences.append(code.image.isEmpty() ? tr("Your own container, whose image is not named yet.")
                                              : tr("Runs the container %1.").arg(excerpt(code.image)));
        if (!code.command.isEmpty())
            sentences.append(tr("Its command is %1.").arg(excerpt(code.command.join(u' '))));
    } else if (!service.capabilities().has(FieldId::Module)) {
        sentences.append(code.image.isEmpty() ? tr("No image is chosen yet.")
                                              : tr("Runs in the built-in image %1.").arg(excerpt(code.image)));
    } else {
        QStringList sources;
        for (const QString& source : job.wizard.localCode + code.packages)
            sources.append(excerpt(source.startsWith(u'/') ? QFileInfo(source).fileName() : source));
        sources.removeAll(QString());
        sentences.append(code.module.isEmpty() || sources.isEmpty()
                             ? tr("Python code that is not fully set up yet.")
                             : tr("Runs the module %1 from %2.").arg(excerpt(code.module), joinAnd(sources)));
        if (const Image* image = service.catalog().image(code.image))
            sentences.append(tr("The image has %1.").arg(describeImage(*image)));
        else if (!code.runtimeVersion.isEmpty())
            sentences.append(tr("It uses runtime %1.").arg(excerpt(code.runtimeVersion)));
    }
    for (const ServiceField& serviceField : service.capabilities().serviceFields) {
        if (const QString text = textOf(job, serviceField.field); serviceField.field.id == FieldId::CodeExtra
                                                                  && serviceField.kind == ServiceField::Kind::Text
                                                                  && !text.isEmpty())
            sentences.append(tr("%1: %2.").arg(serviceField.label, excerpt(text)));
    }
    if (job.wizard.launcher && code.kind != CodeKind::Project && !startsItsOwnProcesses(code)
        && launcherProcesses(job, service.cluster(job), service.catalog()) > 0)
        sentences.append(tr("torchrun starts one process for each GPU."));
    if (!code.args.isEmpty())
        sentences.append(tr("It gets %Ln arguments.", nullptr, int(code.args.size())));
    if (!job.run.outputFolder.isEmpty())
        sentences.append(tr("Its output goes to %1.").arg(excerpt(job.run.outputFolder)));
    return sentences.join(u' ');
}

QString describeCost(const Job& job, const Service& service)
{
    const Cost cost = service.cost(job);
    QStringList sentences;
    for (const AllowedValue& capacity : service.capabilities().capacities.mid(1)) {
        if (capacity.value == job.run.capacity)
            sentences.append(tr("Capacity: %1.").arg(capacity.label));
    }
    const auto limit = durationSeconds(job.run.timeLimit);
    if (cost.total.usd() && limit && !job.tuning)
        sentences.append(
            tr("%1 an hour, or about %2 if it runs to its limit of %3.")
                .arg(formatMoney(cost.total), formatMoney(service.costAtLimit(job)), describeDuration(*limit)));
    else if (const auto longest = timeLimitOf(job, service.catalog()); cost.total.usd() && longest && !job.tuning)
        sentences.append(
            tr("%1 an hour. The job sets no time limit, so it can cost about %2 before the service stops it after %3.")
                .arg(formatMoney(cost.total), formatMoney(service.costAtLimit(job)), describeDuration(*longest)));
    else if (cost.total.usd())
        sentences.append((limit ? tr("%1 an hour.") : tr("%1 an hour, and the job sets no time limit."))
                             .arg(formatMoney(cost.total)));
    return (sentences << describeBasis(cost) << cost.billing).join(u' ');
}

} // namespace

QString describeCluster(const Job& job, const Service& service)
{
    QStringList lines;
    if (const Tier* tier = namedTierOf(job, service.catalog(), service.capabilities()))
        lines.append(tr("The %1 tier.").arg(tier->id));
    for (const Pool& pool : service.cluster(job)) {
        const QString hardware = describeHardware(pool.hardware, service.catalog());
        lines.append(
            pool.count == 1
                ? tr("%1: one %2.").arg(roleLabel(pool.role), hardware)
                : tr("%1: %2 machines, each %3.").arg(roleLabel(pool.role), excerpt(pool.count.text()), hardware));
    }
    return lines.isEmpty() ? tr("No machines are chosen yet.") : lines.join(u'\n');
}

QString describeStudy(const Job& job, const Service& service)
{
    const Study study = job.tuning ? service.studyOf(*job.tuning) : Study();
    QStringList names;
    for (const Study::Parameter& parameter : study.parameters.mid(0, 20))
        names.append(excerpt(parameter.name));
    if (names.isEmpty() || study.metric.isEmpty())
        return {};
    return (study.goal == "MINIMIZE" ? tr("It searches %1 for the lowest %2.")
                                     : tr("It searches %1 for the highest %2."))
        .arg(joinAnd(names), excerpt(study.metric));
}

QStringList keptFields(const Job& job, const Service& service)
{
    QStringList paths;
    const auto add = [&](const Tree& extras, const Field& holder) {
        for (const TreePath& path : extras.leafPaths()) {
            const Field field = Field::within(holder.id, path, holder.role);
            const QList<ServiceField>& formed = service.capabilities().serviceFields;
            if (std::none_of(formed.begin(), formed.end(),
                             [&field](const ServiceField& other) { return other.field == field; }))
                paths.append(service.pathOf(job, field).toString());
        }
    };
    add(job.extras, FieldId::Extra);
    for (const Pool& pool : job.pools) {
        add(pool.extras, {FieldId::PoolExtra, pool.role});
        if (pool.code)
            paths << service.pathOf(job, {FieldId::PoolCode, pool.role}).toString()
                  << toStrings(pool.code->extras.leafPaths());
    }
    add(job.code.extras, FieldId::CodeExtra);
    return paths + (job.tuning ? job.tuning->rest.keys() : QStringList());
}

QList<NamedValue> summarize(const Job& job, const ServiceRegistry& registry)
{
    const Service& service = registry.service(job);
    QList<NamedValue> parts{{tr("Where"), describeWhere(job, service)},
                            {tr("Machines"), describeCluster(job, service)},
                            {tr("Code"), describeCode(job, registry)},
                            {tr("Cost"), describeCost(job, service)}};
    if (const auto& tune = job.wizard.fineTune) {
        const Fit fit = fitOf(*tune, service.cluster(job), service.catalog());
        parts.insert(2, {tr("Model"), !fit.card ? describeFineTune(*tune) + u'.'
                                                : tr("%1. %2 Your trainer must use %3.")
                                                      .arg(describeFineTune(*tune), describeFit(fit),
                                                           joinAnd(trainerSettings(*tune, fit.gpus, fit.card->bf16)))});
    }
    if (!job.wizard.notes.isEmpty())
        parts.prepend({tr("Notes"), maskSecrets(job.wizard.notes.left(2000))});
    constexpr qsizetype maxListed = 30;
    QStringList kept = keptFields(job, service);
    if (kept.size() > maxListed)
        kept = kept.first(maxListed) << tr("and %1 more").arg(kept.size() - maxListed);
    std::transform(kept.begin(), kept.end(), kept.begin(), excerpt);
    if (!kept.isEmpty())
        parts.append({tr("Also kept"), kept.join(u'\n')});
    return parts;
}

QString placedMessage(const Finding& finding, const Job& job)
{
    const auto role = finding.field.role;
    return role && job.pools.size() > 1 && !finding.message.contains(rolePhrase(*role))
               ? tr("%1: %2").arg(roleLabel(*role), finding.message)
               : finding.message;
}

QString stepSummary(const Job& job, Step step, const Service& service)
{
    switch (step) {
    case Step::Workload:
        return job.wizard.framework == Framework::Unset
                   ? service.capabilities().name
                   : frameworkLabel(job.wizard.framework) + " · " + service.capabilities().name;
    case Step::Tier: {
        const Tier* tier = currentTier(job, service.catalog(), service.capabilities());
        return tier ? tier->title : tr("Custom");
    }
    case Step::Machines:
        return tr("%Ln machines", nullptr, int(totalsOf(service.cluster(job), service.catalog()).machines.value));
    case Step::Code:
        if (job.code.kind == CodeKind::Project)
            return excerpt(job.wizard.localProject.entry.section(u'/', -1));
        return job.code.kind == CodeKind::Container          ? tr("Container")
               : service.capabilities().has(FieldId::Module) ? excerpt(job.code.module)
                                                             : tr("Built-in image");
    case Step::Job:
        return excerpt(job.run.region);
    case Step::Review:
        break;
    }
    return tr("Submit or export");
}

} // namespace tw
