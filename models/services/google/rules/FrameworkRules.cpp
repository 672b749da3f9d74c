#include "models/job/Names.h"
#include "models/planning/Software.h"
#include "models/services/google/rules/GoogleRules.h"

namespace tw {
namespace {

void checkDistributedCode(RuleContext& c)
{
    if (const Pool* workers = findPool(c.cluster, Role::Worker); workers && !c.shape(*workers).hasTpu())
        c.report(c.hardwareField(FieldId::Count, *workers),
                 tr("Your code must be written for several machines, or the workers won’t help."));
}

void checkEvaluators(RuleContext& c)
{
    const Pool* evaluators = findPool(c.cluster, Role::Evaluator);
    if (c.job.wizard.framework == Framework::TensorFlow && evaluators && evaluators->count.valueOr(0) > 1)
        c.report({FieldId::Count, Role::Evaluator}, tr("TensorFlow normally copes with only one evaluator."))
            .fixTo(tr("Use 1"), "1");
}

void checkPyTorchRoles(RuleContext& c)
{
    for (const Pool& pool : c.cluster) {
        if (c.job.wizard.framework != Framework::PyTorch || pool.role < Role::ParameterServer || pool.code)
            continue;
        c.report(c.hardwareField(FieldId::Count, pool), tr("PyTorch has no use for %1.").arg(rolePhrase(pool.role)))
            .fix(tr("Remove %1").arg(rolePhrase(pool.role)),
                 [role = pool.role, &catalog = c.catalog, &capabilities = c.capabilities](Job& job) {
                     expandTier(job, catalog, capabilities);
                     job.removePool(role);
                 });
    }
}

void checkPyTorchAlike(RuleContext& c)
{
    const Pool* master = findPool(c.cluster, Role::Master);
    const Pool* workers = findPool(c.cluster, Role::Worker);
    if (c.job.wizard.framework != Framework::PyTorch || !master || !workers)
        return;
    const Shape first = c.shape(*master);
    const Shape rest = c.shape(*workers);
    if (!rest.hasTpu() && (first.acceleratorId != rest.acceleratorId || first.accelerators != rest.accelerators))
        c.propose(c.report(c.hardwareField(FieldId::Accelerator, *workers),
                           tr("The workers’ GPUs differ from the master’s.")),
                  *workers, tr("Give the workers the master’s hardware"), master->hardware);
}

void checkPyTorchLauncher(RuleContext& c)
{
    const qint64 processes = launcherProcesses(c.job, c.cluster, c.catalog);
    const QString started = (c.job.code.command + c.job.code.args).join(u' ') + u' ' + c.job.code.module;
    if (c.job.wizard.launcher || c.job.code.kind == CodeKind::Project
        || matchesWhole(R"((?s).*(torchrun|torch\.distributed|accelerate|deepspeed).*)", started))
        return;
    if (processes > 1) {
        c.report(FieldId::Launcher,
                 tr("Each machine has %1 GPUs, but the service starts only one process on it.").arg(processes))
            .fix(tr("Start one per GPU with torchrun"), [](Job& job) { job.wizard.launcher = true; });
        return;
    }

    Job withPyTorch = c.job;
    withPyTorch.wizard.framework = Framework::PyTorch;
    const qint64 gpus = launcherProcesses(withPyTorch, c.cluster, c.catalog);
    const bool isOpen = c.job.wizard.framework == Framework::Unset || c.job.wizard.framework == Framework::Container;
    if (isOpen && gpus > 1 && findPool(c.cluster, Role::Worker) && c.job.code.command.value(0).startsWith("python"))
        c.report(
             FieldId::Command,
             tr("Each machine has %1 GPUs, but the service starts only one process on it. PyTorch needs one for each.")
                 .arg(gpus))
            .fix(tr("It is PyTorch: start it with torchrun"), [](Job& job) {
                job.wizard.framework = Framework::PyTorch;
                job.wizard.launcher = true;
            });
}

void checkLauncherCommand(RuleContext& c)
{
    if (c.job.wizard.launcher && c.job.wizard.framework == Framework::PyTorch && c.job.code.kind == CodeKind::Container
        && c.job.code.command.isEmpty())
        c.report(FieldId::Command, tr("Give the command that torchrun should start, such as python train.py."))
            .fix(tr("Don’t use torchrun"), [](Job& job) { job.wizard.launcher = false; });
}

void checkLauncherNested(RuleContext& c)
{
    if (c.job.wizard.launcher && c.job.code.kind != CodeKind::Project && startsItsOwnProcesses(c.job.code)
        && launcherProcesses(c.job, c.cluster, c.catalog) > 0)
        c.report(FieldId::Launcher, tr("Your command is a launcher or a shell line already, so torchrun is not added."))
            .fix(tr("Don’t use torchrun"), [](Job& job) { job.wizard.launcher = false; });
}

} // namespace

Rules frameworkRules()
{
    return onlyFor(
        googleServices,
        {
            {"distributed-code", Severity::Note, tr("Tells what several machines ask of the code."),
             tr("Every machine runs the same code. Without tf.distribute, DistributedDataParallel or the like, each "
                "trains "
                "the whole model by itself, and each is billed."),
             checkDistributedCode},
            {"evaluator-count", Severity::Warning, tr("A TensorFlow job has at most one evaluator."),
             tr("TensorFlow’s distribution strategies expect a single evaluator task."), checkEvaluators},
            {"pytorch-roles", Severity::Warning, tr("A PyTorch job has only a master and workers."),
             tr("PyTorch’s processes share gradients among themselves. Other roles would run your code as well, and be "
                "billed."),
             checkPyTorchRoles},
            {"pytorch-alike", Severity::Warning, tr("A PyTorch job’s machines have the same GPUs."),
             tr("The master trains like any worker. Every step waits for the slowest machine, and launchers expect "
                "equal "
                "counts."),
             checkPyTorchAlike},
            {"pytorch-launcher", Severity::Warning, tr("A PyTorch job with several GPUs per machine has a launcher."),
             tr("The service sets WORLD_SIZE and RANK per machine, not per GPU. Unless your code starts its own "
                "processes, "
                "all "
                "GPUs but one stay idle."),
             checkPyTorchLauncher},
            {"launcher-command", Severity::Todo, tr("torchrun has a command to start."),
             tr("The launcher replaces the container’s entry point, so it has to be told which script to run."),
             checkLauncherCommand},
            {"launcher-nested", Severity::Warning,
             tr("torchrun is not asked to start another launcher or a shell line."),
             tr("It would run the whole of it once for each GPU. In a shell line, put torchrun in place of python."),
             checkLauncherNested},
        });
}

} // namespace tw
