#include "models/services/migration/Move.h"

#include "models/job/Names.h"
#include "models/job/Study.h"
#include "models/planning/Software.h"
#include "models/services/migration/MoveCluster.h"
#include "models/services/migration/MoveSoftware.h"
#include "models/services/migration/MoveVendor.h"

namespace tw {
namespace {

constexpr qsizetype maxParkedTold = 30;

auto softwareOf(Code& code)
{
    return std::tie(code.image, code.runtimeVersion, code.pythonVersion);
}

Change parkedChange(const QString& what, const QString& before, const Service& to)
{
    return {Change::Kind::Parked,
            what,
            before,
            {},
            tr("%1 has no such thing. It comes back if you change back.").arg(to.capabilities().name)};
}

QList<Change> moveTuning(const Job& job, const Service& from, const Service& to, Job& moved)
{
    if (!job.tuning)
        return {};
    const Study study = from.studyOf(*job.tuning);
    const std::optional<Tree> rest = to.studyTree(study);
    if (!rest) {
        moved.tuning.reset();
        return {parkedChange(tr("Tuning"), tr("the tuning settings"), to)};
    }
    const auto orOne = [](const Count& count) { return count.isSet() ? count : Count(1); };
    moved.tuning = {orOne(job.tuning->maxTrials), orOne(job.tuning->parallelTrials), *rest};
    QList<Change> changes{{Change::Kind::Equal, tr("Tuning"), "hyperparameters", tr("a tuning job with a studySpec"),
                           tr("The same parameters, metric and trial counts. Your code must report %1 with the "
                              "cloudml-hypertune package.")
                               .arg(excerpt(study.metric))}};
    for (const QString& key : study.otherFields.mid(0, maxParkedTold))
        changes.append(parkedChange(tr("Tuning"), excerpt(key), to));
    return changes;
}

/// A field with a form on both services carries over if it has the same name; the others are parked.
QList<Change> moveExtras(const Job& job, const Service& from, const Service& to, Job& moved)
{
    moved.extras = moved.code.extras = {};
    QStringList left = job.code.extras.leafPaths();
    for (const QString& path : job.extras.leafPaths()) {
        const QList<ServiceField>& forms = to.capabilities().serviceFields;
        const auto twin = std::find_if(forms.begin(), forms.end(), [&path](const ServiceField& serviceField) {
            return serviceField.field.path.section(u'.', 1) == path.section(u'.', 1) && !serviceField.field.role
                   && path.contains(u'.');
        });
        if (twin == forms.end())
            left.append(path);
        else
            moved.extras.put(twin->field.path, job.extras.at(path));
    }
    for (const Pool& pool : job.pools) {
        for (const QString& path : pool.extras.leafPaths())
            left.append(from.pathOf(job, Field::extra(path, pool.role)));
        if (pool.code && from.successor() != to.id())
            left.append(tr("the own code of %1").arg(rolePhrase(pool.role)));
    }
    QList<Change> changes;
    for (const QString& path : left.mid(0, maxParkedTold))
        changes.append(parkedChange(tr("Setting"), excerpt(path), to));
    return changes;
}

/// The nearest job on `to`, with no regard to what was parked.
Moved convert(const Job& job, const Service& from, const Service& to)
{
    if (from.capabilities().vendor != to.capabilities().vendor)
        return convertAcrossVendors(job, from, to);
    Moved moved{job};
    Job& result = moved.job;
    QList<Change>& changes = moved.changes;
    result.service = to.id();
    result.code.extras = {};
    changes = moveCluster(job, from, to, result);
    changes += moveSoftware(job, from, to, result);
    changes += moveTuning(job, from, to, result);
    result.run.name = to.validName(job.run.name);
    if (result.run.name != job.run.name)
        changes.append({Change::Kind::Equal, tr("Name"), excerpt(job.run.name), excerpt(result.run.name),
                        tr("%1 allows fewer characters.").arg(to.capabilities().name)});
    if (!to.capabilities().environment && !std::exchange(result.code.env, {}).isEmpty())
        changes.append(parkedChange(tr("Code"), tr("the environment variables"), to));
    if (to.capabilities().capacities.isEmpty() && !std::exchange(result.run.capacity, {}).isEmpty())
        changes.append(parkedChange(tr("Capacity"), excerpt(job.run.capacity), to));
    changes += moveExtras(job, from, to, result);
    return moved;
}

/// A part comes back if the user left its counterpart as the move made it; otherwise the user's change carries over.
void restore(Job parked, Job current, const Service& from, const Service& to, Job& result)
{
    Job arrived = convert(parked, to, from).job;
    if (from.capabilities().vendor != to.capabilities().vendor) {
        // So little carries over that all of it comes back, but for a cluster or a name that was changed since.
        const Spec converted = std::exchange(static_cast<Spec&>(result), parked);
        if (arrived.pools != current.pools)
            std::tie(result.tier, result.pools) = std::tie(converted.tier, converted.pools);
        if (arrived.run.name != current.run.name)
            result.run.name = converted.run.name;
        to.reconcileAfterEdit(parked, result);
        followWithImage(parked, result, to.catalog(), to.capabilities());
        preselectSoftware(result, to.catalog(), to.capabilities());
        return;
    }
    if (arrived.tier == current.tier && arrived.pools == current.pools) {
        result.tier = parked.tier;
        result.pools = parked.pools;
    }
    if (parked.code.kind == CodeKind::Project && current.code.kind == CodeKind::Python
        && current.code.packages.isEmpty() && arrived.code.module == current.code.module
        && (arrived.wizard.localCode == current.wizard.localCode)
        && (current.wizard.localCode.isEmpty() || !parked.wizard.localProject.folder.isEmpty())) {
        result.code = {.kind = CodeKind::Project, .image = parked.code.image, .args = result.code.args};
        result.wizard.frameworkVersions = current.wizard.frameworkVersions;
        result.wizard.localCode.clear();
        current.code.kind = CodeKind::Project;
        softwareOf(arrived.code) = softwareOf(current.code);
    }
    if (parked.code.kind == current.code.kind) {
        if (softwareOf(arrived.code) == softwareOf(current.code)) {
            softwareOf(result.code) = softwareOf(parked.code);
            result.wizard.frameworkVersions = current.wizard.frameworkVersions;
            followWithImage(parked, result, to.catalog(), to.capabilities());
        }
        result.code.extras = parked.code.extras;
        if (arrived.code.args == current.code.args && arrived.run.outputFolder == current.run.outputFolder)
            result.code.args = parked.code.args;
        else if (const QString added = from.capabilities().outputArgument + u'=' + current.run.outputFolder;
                 !parked.code.args.contains(added))
            result.code.args.removeAll(added);
    }
    if (arrived.run.name == current.run.name)
        result.run.name = parked.run.name;
    if (!from.capabilities().environment)
        result.code.env = parked.code.env;
    if (from.capabilities().capacities.isEmpty())
        result.run.capacity = parked.run.capacity;
    if (arrived.tuning == current.tuning || !result.tuning)
        result.tuning = parked.tuning;
    result.extras = parked.extras;
}

} // namespace

Moved moveJob(const Job& job, const Service& from, const Service& to)
{
    if (&from == &to)
        return {job};
    Moved moved = convert(job, from, to);
    WizardState& wizard = moved.job.wizard;
    if (wizard.parkedServices.contains(to.id())) {
        restore({wizard.parkedServices.take(to.id()), job.wizard}, job, from, to, moved.job);
        moved.changes = {{Change::Kind::Equal,
                          tr("Settings"),
                          {},
                          tr("your earlier ones are back"),
                          tr("What you have changed since carries over.")}};
    }
    wizard.parkedServices.insert(from.id(), job);
    return moved;
}

} // namespace tw
