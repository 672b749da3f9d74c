#include "models/services/Move.h"

#include "models/job/Names.h"
#include "models/planning/Software.h"
#include "models/services/MoveCluster.h"

namespace tw {
namespace {

QString minorVersion(const QString& version)
{
    return version.section(u'.', 0, 1);
}

auto softwareOf(Code& code)
{
    return std::tie(code.image, code.runtimeVersion, code.pythonVersion);
}

/// A runtime becomes the prebuilt image with the same framework version, or else is left for the user to choose.
void runtimeToImage(const Runtime& runtime, Moved& moved, const Service& to)
{
    Job& job = moved.job;
    const QString framework = frameworkId(job.wizard.framework);
    const QString version = minorVersion(runtime.frameworks.value(framework));
    for (const Image* image : imagesFor(framework, imageKindFor(to.cluster(job), to.catalog()), to.catalog())) {
        if (version.isEmpty() ? job.code.image.isEmpty() : minorVersion(image->version) == version)
            job.code.image = image->id;
    }
    const Image* image = to.catalog().image(job.code.image);
    moved.changes.append(image ? tr("The image for %1 replaces runtime %2.").arg(describeImage(*image), runtime.id)
                               : tr("Runtime %1 is parked; choose an image on the Code step.").arg(runtime.id));
}

void imageToRuntime(const Image* image, Moved& moved, const Service& to)
{
    Code& code = moved.job.code;
    code.image.clear();
    preselectSoftware(moved.job, to.catalog(), to.offer());
    if (!image)
        return;
    for (const Runtime& runtime : to.catalog().runtimes) {
        if (runtime.id == image->version && image->framework == frameworkId(Framework::TensorFlow)
            && !runtime.python.isEmpty())
            softwareOf(code) = std::tuple(QString(), runtime.id, runtime.python.last());
    }
    moved.changes.append(tr("The code now runs in runtime %1, and no longer in the image with %2.")
                             .arg(code.runtimeVersion, describeImage(*image)));
}

void moveSoftware(const Code& before, const Service& from, const Service& to, Moved& moved)
{
    Code& code = moved.job.code;
    if (!to.offer().runtimeVersions)
        code.runtimeVersion = code.pythonVersion = QString();
    if (code.kind != CodeKind::Python)
        return;
    const Image* image = from.catalog().image(before.image);
    if (to.offer().runtimeVersions && (image || before.image.isEmpty()))
        imageToRuntime(image, moved, to);
    else if (const Runtime* runtime = from.catalog().runtimes.find(before.runtimeVersion);
             runtime && before.image.isEmpty())
        runtimeToImage(*runtime, moved, to);
}

/// The nearest job on `to`, with no regard to what was parked.
Moved convert(const Job& job, const Service& from, const Service& to)
{
    Moved moved{job};
    Job& result = moved.job;
    result.service = to.id();
    moved.changes = moveCluster(job, from, to, result);
    moveSoftware(job.code, from, to, moved);

    result.run.name = to.validName(job.run.name);
    if (result.run.name != job.run.name)
        moved.changes.append(tr("The name becomes %1.").arg(excerpt(result.run.name)));

    QStringList parked;
    if (!to.offer().environment && !std::exchange(result.code.env, {}).isEmpty())
        parked.append(tr("the environment variables"));
    if (to.offer().capacities.isEmpty() && !std::exchange(result.run.capacity, {}).isEmpty())
        parked.append(tr("the choice of capacity"));
    if (std::exchange(result.tuning, {}))
        parked.append(tr("the tuning settings"));
    if (std::any_of(job.pools.begin(), job.pools.end(),
                    [](const Pool& pool) { return pool.code || !pool.extras.isEmpty(); }))
        parked.append(tr("the roles’ own code and settings"));
    if (!job.extras.isEmpty() || !job.code.extras.isEmpty())
        parked.append(tr("the settings that only %1 has").arg(from.offer().name));
    result.extras = result.code.extras = {};
    if (!parked.isEmpty())
        moved.changes.append(tr("Parked until you change back: %1.").arg(joinAnd(parked)));
    return moved;
}

/// A part comes back if the user left its counterpart as the move made it; otherwise the user's change carries over.
void restore(Job parked, Job current, const Service& from, const Service& to, Job& result)
{
    Job arrived = convert(parked, to, from).job;
    if (arrived.tier == current.tier && arrived.pools == current.pools) {
        result.tier = parked.tier;
        result.pools = parked.pools;
    }
    if (parked.code.kind == current.code.kind) {
        if (softwareOf(arrived.code) == softwareOf(current.code)) {
            softwareOf(result.code) = softwareOf(parked.code);
            followWithImage(parked, result, to.catalog(), to.offer());
        }
        result.code.extras = parked.code.extras;
    }
    if (arrived.run.name == current.run.name)
        result.run.name = parked.run.name;
    if (!from.offer().environment)
        result.code.env = parked.code.env;
    if (from.offer().capacities.isEmpty())
        result.run.capacity = parked.run.capacity;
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
        moved.changes = {
            tr("Your earlier %1 settings are back, except where you have changed them since.").arg(to.offer().name)};
    }
    wizard.parkedServices.insert(from.id(), job);
    return moved;
}

} // namespace tw
