#include "models/services/google/rules/GoogleRules.h"

namespace tw {
namespace {

void proposeDiskType(RuleContext& c, Finding& finding, const Pool& pool, const QString& type)
{
    Hardware hardware = pool.hardware;
    hardware.diskType = type;
    if (c.namedTier)
        finding.fixTo(tr("Use %1").arg(type), type);
    else
        c.propose(finding, pool, tr("Use %1").arg(type), hardware);
}

void checkDiskSize(RuleContext& c)
{
    const qint64 least = c.catalog.limit("disk-min-gb");
    const qint64 most = c.catalog.limit("disk-max-gb");
    for (const Pool& pool : c.job.pools) {
        const auto size = pool.hardware.diskGb.value();
        if (!size || (*size >= least && *size <= most))
            continue;
        Hardware hardware = pool.hardware;
        const qint64 nearest = *size < least ? least : most;
        hardware.diskGb = nearest;
        const QString title = tr("Use %1 GB").arg(formatNumber(double(nearest)));
        Finding& finding =
            c.report({FieldId::DiskSize, pool.role},
                     tr("A boot disk has from %1 to %2 GB, not %3.")
                         .arg(formatNumber(double(least)), formatNumber(double(most)), formatNumber(double(*size))));
        finding.unsureIf(!c.catalog.constant("disk-min-gb").sourced);
        if (c.namedTier)
            finding.fixTo(title, hardware.diskGb.text());
        else
            c.propose(finding, pool, title, hardware);
    }
}

void checkDiskType(RuleContext& c)
{
    for (const Pool& pool : c.job.pools) {
        const QString& type = pool.hardware.diskType;
        const Machine* machine = c.catalog.machines.find(pool.hardware.machine);
        const bool known = c.catalog.disks.find(type) != nullptr;
        const QStringList usable =
            machine && !machine->diskTypes.isEmpty() ? machine->diskTypes : c.catalog.disks.ids();
        if (type.isEmpty() || usable.contains(type))
            continue;
        const QString owner = known && machine ? machine->id : c.capabilities.name;
        Finding& finding = c.report({FieldId::DiskType, pool.role},
                                    tr("%1 takes a %2 boot disk, not “%3”.")
                                        .arg(owner, joinOr(known ? usable : c.catalog.disks.ids()), excerpt(type)));
        proposeDiskType(c, finding.unsureIf(known && machine && !machine->isSure("diskTypes")), pool, usable.value(0));
    }
}

void checkDiskTypeNamed(RuleContext& c)
{
    for (const Pool& pool : c.chosenPools()) {
        const Machine* machine = c.shape(pool).machine;
        if (machine && machine->hasTrait("name-disk-type") && pool.hardware.diskType.isEmpty()
            && !machine->diskTypes.isEmpty())
            proposeDiskType(
                c,
                c.report({FieldId::DiskType, pool.role}, tr("%1 boots only from %2, which may not be the default.")
                                                             .arg(machine->id, machine->diskTypes.first())),
                pool, machine->diskTypes.first());
    }
}

} // namespace

Rules diskRules()
{
    return onlyFor(
        googleServices,
        {
            {"disk-size", Severity::Error, tr("The boot disk’s size is within the service’s range."),
             tr("Every machine of the role gets a disk of this size. It holds the image, your code and any data that "
                "you "
                "copy in."),
             checkDiskSize},
            {"disk-type", Severity::Error, tr("The service and the machine type take the boot disk’s type."),
             tr("Training has fewer disk types than Compute Engine, and the newest machines boot only from Hyperdisk."),
             checkDiskType},
            {"disk-type-unnamed", Severity::Warning, tr("A machine that needs a certain disk type names it."),
             tr("The service’s default for this family is not documented, and its usual default does not work here."),
             checkDiskTypeNamed},
        });
}

} // namespace tw
