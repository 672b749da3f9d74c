#include "models/services/MoveCluster.h"

#include "models/job/Names.h"
#include "models/planning/HardwareEdits.h"

namespace tw {
namespace {

/// The same GPU, its successor, or the smallest with as much memory; failing that, the largest.
QString counterpartGpu(const Accelerator& gpu, const Catalog& catalog)
{
    if (const Accelerator* same = catalog.accelerators.find(gpu.id))
        return same->has("unusable") && !same->successor.isEmpty() ? same->successor : same->id;
    const auto shortfall = [&gpu](const Accelerator& other) {
        const double spare = other.memoryGb.value_or(0) - gpu.memoryGb.value_or(0);
        return std::pair(spare < 0, std::abs(spare));
    };
    const Accelerator* best = nullptr;
    for (const Accelerator& other : catalog.accelerators) {
        if (!other.isTpu() && !other.has("unusable") && (!best || shortfall(other) < shortfall(*best)))
            best = &other;
    }
    return best ? best->id : QString();
}

Hardware counterpartTpu(const Shape& shape, const Catalog& catalog)
{
    for (const Machine& machine : catalog.machines) {
        if (machine.attach != Machine::Attach::Board)
            continue;
        Hardware board{.machine = machine.id};
        for (const Accelerator& tpu : catalog.accelerators) {
            if (machine.accelerators.value(tpu.id).isEmpty() || board.accelerator == shape.acceleratorId)
                continue;
            board.accelerator = tpu.id;
            board.acceleratorCount = nearestCount(allowedCounts(machine, tpu), shape.accelerators.value_or(1));
        }
        return board;
    }
    return {};
}

Hardware counterpart(Hardware hardware, const Catalog& from, const Catalog& to)
{
    const Shape shape = shapeOf(hardware, from);
    if (!to.disks.find(hardware.diskType) && from.disks.find(hardware.diskType))
        hardware.diskType.clear();
    if (!shape.machine)
        return hardware;
    if (shape.machine->isTpu())
        return counterpartTpu(shape, to);

    if (shape.machine->isLegacy())
        hardware.machine = shape.machine->equivalent;
    if (const RefusedMachine* refused = to.refusedMachines.find(hardware.machine))
        hardware.machine = refused->instead.machine;
    if (shape.hasGpu()) {
        hardware.accelerator = counterpartGpu(*shape.accelerator, to);
        if (shape.accelerators)
            hardware.acceleratorCount = *shape.accelerators;
    }
    const Machine* machine = to.machines.find(hardware.machine);
    const Accelerator* gpu = to.accelerators.find(hardware.accelerator);
    const qint64 count = hardware.acceleratorCount.valueOr(1);
    if (machine
        && (!gpu || gpu->id == shape.acceleratorId
            || (machine->accelerators.contains(gpu->id) && takesCount(*machine, *gpu, count))))
        return hardware;
    return nearestHardware(hardware, hardware.accelerator, count, to, shape.machine).value(0, hardware);
}

/// One service runs the code on the TPU's own host; the other drives the TPU from a master.
void placeTpu(Spec& moved, const Service& to)
{
    const Catalog& catalog = to.catalog();
    const auto tpu = std::find_if(moved.pools.begin(), moved.pools.end(), [&catalog](const Pool& pool) {
        const Machine* machine = catalog.machines.find(pool.hardware.machine);
        return machine && machine->isTpu();
    });
    if (tpu == moved.pools.end())
        return;
    const Pool placed{.role = to.offer().tpuRole, .count = 1, .hardware = tpu->hardware};
    const Tier* basic = catalog.tiers.find(catalog.constant("default-tier").text);
    moved.pools = placed.role != Role::Master && basic ? basic->pools : QList<Pool>();
    moved.ensurePool(placed.role) = placed;
}

QString describePool(const Pool* pool, const Catalog& catalog)
{
    return pool ? tr("%1 × %2").arg(excerpt(pool->count.text()), describeHardware(pool->hardware, catalog))
                : tr("none");
}

} // namespace

QStringList moveCluster(const Spec& job, const Service& from, const Service& to, Spec& moved)
{
    const QList<Pool> before = from.cluster(job);
    const Tier* tier = currentTier(job, from.catalog(), from.offer());
    const Tier* twin = tier && tier->pools == before ? to.catalog().tiers.find(tier->id) : nullptr;
    moved.tier = !to.offer().namedTiers ? QString() : twin ? twin->id : customTier;
    moved.pools.clear();
    if (twin && !to.offer().namedTiers)
        moved.pools = twin->pools;
    for (const Pool& pool : twin ? QList<Pool>() : before) {
        if (to.offer().roles.contains(pool.role))
            moved.pools.append({.role = pool.role,
                                .count = pool.role == Role::Master ? 1 : pool.count,
                                .hardware = counterpart(pool.hardware, from.catalog(), to.catalog())});
    }
    if (!twin)
        placeTpu(moved, to);

    const QList<Pool> after = to.cluster(moved);
    QStringList changes;
    for (const Role role : to.offer().roles) {
        const QString was = describePool(findPool(before, role), from.catalog());
        const QString is = describePool(findPool(after, role), to.catalog());
        if (was != is)
            changes.append(tr("%1: %2 in place of %3.").arg(roleLabel(role), is, was));
    }
    return changes;
}

} // namespace tw
