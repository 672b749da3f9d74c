#include "models/export/Torchrun.h"

#include "models/formats/Shell.h"
#include "models/planning/Software.h"

namespace tw {
namespace {

/// torchrun refuses a word that could be short for several of its own options, even after the script's name.
bool isAmbiguousToTorchrun(const QString& argument)
{
    static const QStringList options =
        QString("duplicate-stderr-filters duplicate-stdout-filters event-log-handler local-addr local-ranks-filter "
                "log-dir logs-specs master-addr master-port max-restarts module monitor-interval nnodes no-python "
                "node-rank nproc-per-node numa-binding rdzv-backend rdzv-conf rdzv-endpoint rdzv-id redirects role "
                "run-path shutdown-timeout signals-to-handle standalone start-method virtual-local-rank")
            .split(u' ');
    const QString name = argument.section(u'=', 0, 0).mid(2);
    if (!argument.startsWith("--") || name.isEmpty() || options.contains(QString(name).replace(u'_', u'-')))
        return false;
    // Each option is spelt with dashes and with underscores, so the start of its first word matches twice.
    qsizetype matches = 0;
    for (const QString& option : options) {
        const QString underscored = QString(option).replace(u'-', u'_');
        matches +=
            qsizetype(option.startsWith(name)) + qsizetype(underscored != option && underscored.startsWith(name));
    }
    return matches > 1;
}

/// `--` is added only where it is needed, so that other jobs keep the request that they had.
QStringList guarded(QStringList target, const QStringList& arguments)
{
    const QStringList words = target + arguments;
    if (std::any_of(words.begin(), words.end(), isAmbiguousToTorchrun))
        target.insert(target.value(0) == "-m" || target.value(0) == "--no_python" ? 1 : 0, "--");
    return target;
}

/// What torchrun starts. It supplies the interpreter itself, but only its own, and with no flags.
QStringList launchedCommand(Code& code)
{
    const QStringList words = code.command + code.args;
    if (words.first().endsWith(".py"))
        return guarded(code.command, code.args);
    const qsizetype start = code.command.value(1) == "-u" ? 2 : 1;
    const bool hasFlags = words.value(start).startsWith(u'-') && words.value(start) != "-m";
    const bool isPlainPython = matchesWhole(R"((/usr/(local/)?bin/)?python[\d.]*)", words.first());
    if (!isPlainPython || hasFlags)
        return guarded(QStringList{"--no_python"} + code.command, code.args);
    QStringList target = code.command.sliced(start);
    if (target.isEmpty() && code.args.value(0) == "-m" && guarded(target, code.args) != target)
        target.append(code.args.takeFirst());
    return guarded(target, code.args);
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

} // namespace

void wrapInTorchrun(Code& code, qint64 gpus, bool severalMachines, const Capabilities& capabilities)
{
    if (startsItsOwnProcesses(code))
        return;
    const QString processes = QString("--nproc_per_node=%1").arg(gpus);
    const QStringList module = guarded({"-m", code.module}, code.args);
    if (code.kind == CodeKind::Container) {
        if (!code.command.isEmpty())
            code.command =
                (severalMachines ? launcherShell({}, processes) : QStringList{"torchrun", "--standalone", processes})
                + launchedCommand(code);
    } else if (!code.module.isEmpty() && !severalMachines) {
        code.args = QStringList{"--standalone", processes} + module + code.args;
        code.module = "torch.distributed.run";
    } else if (!code.module.isEmpty() && !code.packages.isEmpty() && !capabilities.storageMount.isEmpty()) {
        // Python code has no command of its own, so its image runs as a container that installs the archives.
        QString install = "pip install";
        for (const QString& package : std::as_const(code.packages))
            install += u' ' + shellQuote(capabilities.storageMount + package.section("gs://", 1));
        code.command = launcherShell(install + " && ", processes) + module;
        code.kind = CodeKind::Container;
    }
}

} // namespace tw
