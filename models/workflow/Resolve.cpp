#include "models/workflow/Resolve.h"

#include "models/planning/Software.h"
#include "models/workflow/FillIn.h"
#include "models/workflow/LocalCode.h"

namespace tw {
namespace {

/// What torchrun starts: the container's command, without the interpreter that torchrun supplies.
QStringList launchedCommand(const QStringList& command)
{
    if (matchesWhole(R"((.*/)?python[\d.]*)", command.first()))
        return command.sliced(command.value(1) == "-u" ? 2 : 1);
    return command.first().endsWith(".py") ? command : QStringList{"--no_python"} + command;
}

/// The service sets these per machine. They expand only in a shell, and "$@" keeps the user's words out of it.
QStringList launcherShell(const QString& preparation, const QString& processes)
{
    return {
        "bash", "-c",
        preparation
            + R"(exec torchrun --nnodes="$WORLD_SIZE" --node_rank="$RANK" --master_addr="$MASTER_ADDR" --master_port="$MASTER_PORT" )"
            + processes + R"( "$@")",
        "torchrun"};
}

void applyLauncher(Code& code, qint64 gpus, bool severalMachines, const Offer& offer)
{
    const QString processes = QString("--nproc_per_node=%1").arg(gpus);
    if (code.kind == CodeKind::Container) {
        if (!code.command.isEmpty())
            code.command =
                (severalMachines ? launcherShell({}, processes) : QStringList{"torchrun", "--standalone", processes})
                + launchedCommand(code.command);
    } else if (!code.module.isEmpty() && !severalMachines) {
        code.args = QStringList{"--standalone", processes, "-m", code.module} + code.args;
        code.module = "torch.distributed.run";
    } else if (!code.module.isEmpty() && !code.packages.isEmpty() && !offer.storageMount.isEmpty()) {
        // Python code has no command of its own, so its image runs as a container that installs the archives.
        QString install = "pip install";
        for (const QString& package : std::as_const(code.packages))
            install += u' ' + shellQuote(offer.storageMount + package.section("gs://", 1));
        code.command = launcherShell(install + " && ", processes) << "-m" << code.module;
        code.kind = CodeKind::Container;
    }
}

} // namespace

Spec resolve(const Job& job, const Service& service)
{
    Spec spec = job;
    spec.code.packages.removeAll(QString());
    for (const Upload& upload : plannedUploads(job)) {
        for (Pool& pool : spec.pools) {
            if (pool.code && pool.code->kind == CodeKind::Python && pool.code->packages == spec.code.packages)
                pool.code->packages.append(upload.archive);
        }
        spec.code.packages.append(upload.archive);
    }
    const QList<Pool> cluster = service.cluster(job);
    if (const qint64 gpus = launcherProcesses(job, cluster, service.catalog()); job.wizard.launcher && gpus > 0)
        applyLauncher(spec.code, gpus, findPool(cluster, Role::Worker) != nullptr, service.offer());
    return spec;
}

Blanked withBlanks(const Job& job, const Service& service, bool needsProject)
{
    Blanked result{job};
    const auto blank = [&result](const char* name) { return result.blanks.emplace_back(QString("FILL_IN_") + name); };
    const auto need = [&](const Field& field, const char* name, const char* prefix = "") {
        if (textOf(job, field).isEmpty() && service.offer().has(field.id))
            setText(result.job, field, prefix + blank(name));
    };
    need(FieldId::Name, "NAME");
    if (needsProject)
        need(FieldId::Project, "PROJECT");
    need(FieldId::Region, "REGION");
    if (service.offer().roles.contains(Role::Master) && (!service.offer().namedTiers || job.tier == customTier))
        need({FieldId::Machine, Role::Master}, "MACHINE_TYPE");

    const bool isPython = job.code.kind == CodeKind::Python;
    if (!isPython || !service.offer().runtimeVersions)
        need(FieldId::Image, "IMAGE");
    if (isPython && !job.wizard.localCode.join(QString()).isEmpty())
        need(FieldId::OutputFolder, "OUTPUT_FOLDER", "gs://");
    else if (isPython && service.offer().has(FieldId::Packages) && job.code.packages.join(QString()).isEmpty())
        result.job.code.packages = {"gs://" + blank("CODE_ARCHIVE")};
    if (isPython)
        need(FieldId::Module, "MODULE");
    for (const Blank& own : blanksOf(job))
        result.blanks += own.spellings.filter("FILL_IN_");
    result.blanks.removeDuplicates();
    return result;
}

} // namespace tw
