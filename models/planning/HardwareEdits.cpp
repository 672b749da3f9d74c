#include "models/planning/HardwareEdits.h"

#include <algorithm>
#include <cmath>

namespace tw {
namespace {

void attach(Hardware& hardware, const QString& accelerator, Count count)
{
    hardware.accelerator = accelerator;
    hardware.acceleratorCount = accelerator.isEmpty() ? Count() : std::move(count);
}

/// Zero for the same size. Having less than `like` weighs more than having more.
double sizeDistance(const Machine& candidate, const Machine* like)
{
    const auto distance = [](std::optional<double> have, std::optional<double> want) {
        const double ratio = std::log2(std::max(1.0, have.value_or(1)) / std::max(1.0, want.value_or(1)));
        return ratio < 0 ? -3 * ratio : ratio;
    };
    if (!like)
        return distance(candidate.vcpus, 1) + distance(candidate.memoryGb, 1);
    return distance(candidate.vcpus, like->vcpus) + distance(candidate.memoryGb, like->memoryGb)
           + (candidate.family == like->family ? 0 : 0.5);
}

} // namespace

bool takesCount(const Machine& machine, const Accelerator& accelerator, qint64 count)
{
    const QList<int> counts = machine.accelerators.value(accelerator.id);
    const bool isPod = accelerator.podCores > 0 && count > 0 && count % accelerator.podCores == 0;
    return counts.isEmpty() || counts.contains(count) || isPod;
}

QList<int> allowedCounts(const Machine& machine, const Accelerator& accelerator)
{
    QList<int> counts = machine.accelerators.value(accelerator.id);
    if (!counts.isEmpty() && accelerator.podCores > 0) {
        for (const int multiple : {1, 2, 4, 8, 16})
            counts.append(multiple * accelerator.podCores);
    }
    return counts;
}

int nearestCount(const QList<int>& allowed, qint64 wanted)
{
    int best = allowed.value(0, int(wanted));
    for (const int count : allowed) {
        if (std::abs(count - wanted) <= std::abs(best - wanted))
            best = count;
    }
    return best;
}

Hardware withMachine(Hardware hardware, const QString& machineId, const Catalog& catalog)
{
    const Machine* old = catalog.machines.find(hardware.machine);
    const Machine* machine = catalog.machines.find(machineId);
    hardware.machine = machineId;
    if (!machine)
        return hardware;

    const bool carries = machine->accelerators.contains(hardware.accelerator);
    const bool wasBuiltIn =
        old && old->attach != Machine::Attach::Optional && old->accelerators.contains(hardware.accelerator);
    if (machine->attach == Machine::Attach::Required || (machine->attach == Machine::Attach::Board && !carries))
        attach(hardware, machine->accelerators.firstKey(), machine->accelerators.first().value(0));
    else if (machine->attach == Machine::Attach::Included ? carries || wasBuiltIn || machine->isTpu()
                                                          : wasBuiltIn && !carries)
        attach(hardware, {}, {});

    if (!machine->topology(hardware.topology))
        hardware.topology = machine->topologies.value(0).id;
    if (old && old->hasTrait("name-disk-type") && hardware.diskType == old->diskTypes.value(0))
        hardware.diskType.clear();
    if (machine->hasTrait("name-disk-type") && hardware.diskType.isEmpty())
        hardware.diskType = machine->diskTypes.value(0);
    return hardware;
}

Hardware withAccelerator(Hardware hardware, const QString& acceleratorId, const Catalog& catalog)
{
    const Accelerator* accelerator = catalog.accelerators.find(acceleratorId);
    const Machine* machine = catalog.machines.find(hardware.machine);
    const qint64 wanted =
        shapeOf(hardware, catalog).hasTpu() ? 1 : std::max<qint64>(1, hardware.acceleratorCount.valueOr(1));
    if (accelerator && machine && machine->accelerators.contains(acceleratorId)
        && !accelerator->hasTrait("label-only")) {
        attach(hardware, acceleratorId, nearestCount(allowedCounts(*machine, *accelerator), wanted));
        return hardware;
    }
    const QList<Hardware> carriers =
        accelerator ? nearestHardware(hardware, acceleratorId, wanted, catalog) : QList<Hardware>();
    if (!carriers.isEmpty() && accelerator->hasTrait("label-only"))
        return carriers.first();
    attach(hardware, acceleratorId, carriers.isEmpty() ? Count(wanted) : carriers.first().acceleratorCount);
    return hardware;
}

QList<Hardware> nearestHardware(const Hardware& like, const QString& acceleratorId, qint64 count,
                                const Catalog& catalog, const Machine* sizedLike)
{
    const Machine* present = sizedLike ? sizedLike : catalog.machines.find(like.machine);
    const Accelerator* accelerator = catalog.accelerators.find(acceleratorId);
    QList<std::pair<double, Hardware>> ranked;
    for (const Machine& machine : catalog.machines) {
        const bool plain = machine.attach == Machine::Attach::None || machine.attach == Machine::Attach::Optional;
        const bool suits =
            acceleratorId.isEmpty() ? plain : accelerator && machine.accelerators.contains(acceleratorId);
        if (!suits || machine.hasTrait("tier-only") || machine.isLegacy())
            continue;
        Hardware hardware = withMachine(like, machine.id, catalog);
        const int given = accelerator ? nearestCount(allowedCounts(machine, *accelerator), count) : 0;
        if (machine.attach != Machine::Attach::Included)
            attach(hardware, acceleratorId, given);
        if (!machine.diskTypes.isEmpty() && !machine.diskTypes.contains(hardware.diskType))
            hardware.diskType = machine.hasTrait("name-disk-type") ? machine.diskTypes.first() : QString();
        const double countDistance = accelerator ? 1000.0 * double(std::abs(given - count)) : 0;
        ranked.append({countDistance + sizeDistance(machine, present), hardware});
    }
    std::stable_sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    QList<Hardware> result;
    for (const auto& entry : std::as_const(ranked))
        result.append(entry.second);
    return result;
}

bool workersFollowMaster(const Spec& job)
{
    const Pool* master = job.pool(Role::Master);
    const Pool* workers = job.pool(Role::Worker);
    return master && workers && master->hardware == workers->hardware;
}

void setHardware(Spec& job, Role role, const Hardware& hardware)
{
    if (role == Role::Master && workersFollowMaster(job))
        job.ensurePool(Role::Worker).hardware = hardware;
    job.ensurePool(role).hardware = hardware;
}

} // namespace tw
