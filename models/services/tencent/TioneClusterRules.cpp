#include "models/job/Names.h"
#include "models/planning/Fit.h"
#include "models/rules/Spelling.h"
#include "models/services/tencent/TioneTerms.h"

namespace tw {
namespace {

/// The largest known node with this card.
const Machine* largestNodeWith(const QString& card, const Catalog& catalog)
{
    const Machine* largest = nullptr;
    for (const Machine& machine : catalog.machines) {
        if (machine.hasTrait("group-node") && machine.accelerators.contains(card)
            && (!largest || machine.vcpus > largest->vcpus))
            largest = &machine;
    }
    return largest;
}

void checkTioneRoles(RuleContext& c)
{
    const Field mode = Field::extra("TrainingMode");
    const bool hasServers = c.job.pool(Role::ParameterServer) != nullptr;
    if (c.job.pools.isEmpty())
        c.proposeTier(c.report({FieldId::Count, Role::Worker}, tr("The task has no nodes.")),
                      c.catalog.constant("default-tier").text);
    else if (hasServers && matchesWhole("DDP|MPI|HOROVOD", textOf(c.job, mode)))
        c.report(mode, tr("The mode %1 has no parameter servers.").arg(textOf(c.job, mode)))
            .also({FieldId::Count, Role::ParameterServer})
            .unsureIf(true)
            .fixTo(tr("Use PS_WORKER"), "PS_WORKER");
    else if (!hasServers && textOf(c.job, mode) == "PS_WORKER")
        c.report(mode, tr("The mode PS_WORKER needs parameter servers.")).unsureIf(true).fixTo(tr("Use DDP"), "DDP");
}

void checkAmounts(RuleContext& c)
{
    for (const Pool& pool : c.job.pools) {
        for (const FieldId id : {FieldId::Count, FieldId::AcceleratorCount, FieldId::Cores, FieldId::Memory}) {
            const Field field(id, pool.role);
            const Count count = Count::fromText(textOf(c.job, field));
            const bool mayBeZero =
                id == FieldId::AcceleratorCount || (id != FieldId::Count && tione::isPayAsYouGo(c.job));
            if (count.isSet()
                && !(id == FieldId::Count ? count.value() > 0 : count.amount() > 0 || (mayBeZero && count.amount())))
                c.report(field,
                         tr("The %1 must be a number above zero, not “%2”.").arg(field.label(), excerpt(count.text())))
                    .fixTo(tr("Use 1"), "1");
        }
    }
}

void checkResourcesMissing(RuleContext& c)
{
    const bool isGroup = !tione::isPayAsYouGo(c.job);
    if (isGroup && textOf(c.job, Field::extra("ResourceGroupId")).isEmpty())
        c.report(Field::extra("ResourceGroupId"), tr("Enter the ID of your resource group."))
            .fix(tr("Pay as you go instead"), [](Job& job) { job.run.capacity = tione::payAsYouGo; });
    for (const Pool& pool : c.job.pools) {
        QList<FieldId> needed =
            isGroup ? QList{FieldId::Count, FieldId::Cores, FieldId::Memory} : QList{FieldId::Count, FieldId::Machine};
        if (isGroup && (pool.hardware.acceleratorCount.amount() > 0 || !pool.hardware.accelerator.isEmpty()))
            needed << FieldId::Accelerator << FieldId::AcceleratorCount;
        for (const FieldId id : std::as_const(needed)) {
            if (const Field field(id, pool.role); textOf(c.job, field).isEmpty())
                c.report(field, tr("Give the %1 of %2.").arg(field.label(), rolePhrase(pool.role)));
        }
    }
}

void checkTypes(RuleContext& c)
{
    for (const Pool& pool : c.job.pools) {
        const bool isGroup = !tione::isPayAsYouGo(c.job);
        const Field field(isGroup ? FieldId::Accelerator : FieldId::Machine, pool.role);
        const QString name = textOf(c.job, field);
        const Machine* machine = c.catalog.machines.find(name);
        const QStringList known = isGroup ? c.catalog.accelerators.ids() : c.catalog.machines.ids();
        if (!isGroup && machine && machine->hasTrait("group-node"))
            c.report(field, tr("%1 is a resource group’s node, and no pay-as-you-go type.").arg(name))
                .unsureIf(true)
                .fix(tr("Use a resource group"), [](Job& job) { job.run.capacity.clear(); });
        if (name.isEmpty() || known.contains(name))
            continue;
        // Tencent publishes no full list, so only a slip of case or separator is surely wrong.
        const QString meant = closestSpelling(name, known);
        Finding& finding = c.report(
            field,
            meant.isEmpty()
                ? tr("“%1” is not in the catalog of %2; check it in the console.").arg(excerpt(name), c.catalog.date)
                : tr("“%1” is not known; did you mean %2?").arg(excerpt(name), meant));
        finding.unsureIf(isGroup || meant.compare(name, Qt::CaseInsensitive) != 0);
        if (!meant.isEmpty())
            finding.fixTo(tr("Use %1").arg(meant), meant);
    }
}

void checkNodeSize(RuleContext& c)
{
    for (const Pool& pool : tione::isPayAsYouGo(c.job) ? QList<Pool>() : c.job.pools) {
        const Machine* node = largestNodeWith(pool.hardware.accelerator, c.catalog);
        if (!node)
            continue;
        const Hardware most = partOfNode(*node, node->accelerators.first().value(0), c.catalog);
        for (const auto& [id, limit] : {std::pair(FieldId::AcceleratorCount, most.acceleratorCount),
                                        {FieldId::Cores, most.cores},
                                        {FieldId::Memory, most.memoryGb}}) {
            const Field field(id, pool.role);
            if (Count::fromText(textOf(c.job, field)).amount() > limit.amount())
                c.report(field, tr("The %1 is more than the largest known node with this card, %2, can give a task.")
                                    .arg(field.label(), node->id))
                    .fixTo(tr("Use %1").arg(limit.text()), limit.text());
        }
    }
}

void checkCardName(RuleContext& c)
{
    for (const Pool& pool : c.job.pools) {
        if (const Accelerator* card = c.catalog.accelerators.find(pool.hardware.accelerator);
            card && !card->isSure("id"))
            c.report({FieldId::Accelerator, pool.role}, tr("That the API calls this card %1 is not confirmed; if your "
                                                           "group names it otherwise, type that name.")
                                                            .arg(card->id));
    }
}

void checkRdma(RuleContext& c)
{
    const Pool* workers = c.job.pool(Role::Worker);
    const Machine* node = workers ? largestNodeWith(workers->hardware.accelerator, c.catalog) : nullptr;
    if (node && node->hasTrait("rdma") && workers->count.valueOr(1) > 1
        && !workers->extras.at("RDMAConfig.Enable").isTrue())
        c.report(Field::extra("RDMAConfig.Enable", Role::Worker),
                 tr("These nodes have RDMA, and the task does not use it."))
            .fix(tr("Turn it on"),
                 [](Job& job) { job.ensurePool(Role::Worker).extras.put("RDMAConfig.Enable", Tree::boolean(true)); });
}

} // namespace

Rules tione::clusterRules()
{
    return onlyFor(
        {tioneId},
        {
            {"task-roles", Severity::Error, tr("The task has nodes, in the roles of its mode."),
             tr("DDP, MPI and Horovod use workers alone; PS_WORKER adds parameter servers."), checkTioneRoles},
            {"task-amount", Severity::Error, tr("Nodes, cards, cores and memory are numbers."),
             tr("Amounts are for each node. The request counts a core as 1000, a GB as 1024 and a card as 100."),
             checkAmounts},
            {"task-resources", Severity::Todo, tr("The task says what it runs on."),
             tr("A resource group needs its ID, cores and memory; pay as you go needs a type."), checkResourcesMissing},
            {"task-type", Severity::Error, tr("Instance types and cards are known ones."),
             tr("Tencent publishes no full list, so another name may well be right."), checkTypes},
            {"task-node-size", Severity::Warning, tr("What a node asks for fits on one."),
             tr("The platform keeps a little of each node, and a task that asks for more waits for ever."),
             checkNodeSize},
            {"task-card-name", Severity::Note, tr("Tells of a card whose name in the API is not certain."),
             tr("The console shows the name that your own group uses."), checkCardName},
            {"task-rdma", Severity::Note, tr("Tells of nodes whose RDMA is not used."),
             tr("Sharded training sends the weights between nodes at every step."), checkRdma},
        });
}

} // namespace tw
