#include "models/base/Duration.h"
#include "models/services/google/aiplatform/AiPlatformTerms.h"

namespace tw::aiplatform {
namespace {

void checkRetired(RuleContext& c)
{
    c.report(FieldId::Service, tr("AI Platform Training was retired on %1, so expect no job to run there.")
                                   .arg(c.catalog.constant("last-day").text))
        .fix(Fix::Kind::MoveToSuccessor);
}

void checkJobId(RuleContext& c)
{
    const QString& name = c.job.run.name;
    if (const QString valid = validJobId(name, c.catalog); valid != name)
        c.report(FieldId::Name, tr("A job’s name is a letter followed by letters, digits or underscores, %1 at most.")
                                    .arg(c.catalog.limit("name-length")))
            .fixTo(tr("Use %1").arg(excerpt(valid)), valid);
}

void checkMaxWait(RuleContext& c)
{
    const Field field = Field::extra("trainingInput.scheduling.maxWaitTime");
    checkDurationForm(c, field);
    const double least = c.catalog.constant("min-wait-seconds").number;
    if (durationSeconds(textOf(c.job, field)).value_or(least) < least)
        c.report(field, tr("The longest wait is at least %1.").arg(describeDuration(least)))
            .fixTo(tr("Use %1").arg(describeDuration(least)), durationText(least));
}

void checkPriority(RuleContext& c)
{
    const Field field = Field::extra("trainingInput.scheduling.priority");
    const Count priority = Count::fromText(textOf(c.job, field));
    const qint64 highest = c.catalog.limit("max-priority");
    if (priority.isSet() && priority.valueOr(highest + 1) > highest)
        c.report(field, tr("The priority is a whole number from 0 to %1.").arg(highest))
            .fixByRemoving(tr("Use the default"));
}

void checkDiskCharges(RuleContext& c)
{
    for (const Pool& pool : c.cluster) {
        if (pool.hardware.diskGb.valueOr(0) > c.catalog.limit("disk-default-gb"))
            c.report({FieldId::DiskSize, pool.role},
                     tr("A larger disk can add charges, at a price that is not known."));
    }
}

void checkVcpuQuota(RuleContext& c)
{
    const double needed = totalsOf(c.cluster, c.catalog).vcpus.value * double(parallelClusters(c.job));
    const double starting = c.catalog.constant("starting-vcpu-quota").number;
    if (needed > starting)
        c.report(c.namedTier ? Field(FieldId::Tier) : Field(FieldId::Count, c.cluster.value(1, c.cluster.first()).role),
                 tr("A new project could use %1 vCPUs at once, and this job needs %2.")
                     .arg(formatNumber(starting), formatNumber(needed)));
}

} // namespace

Rules settingRules()
{
    return onlyFor(
        {aiPlatformId},
        {
            {"service-retired", Severity::Warning, tr("Tells that the service is retired."),
             tr("gcloud still has the command, and configs can still be checked and exported. Vertex AI is the "
                "successor."),
             checkRetired},
            {"job-id", Severity::Error, tr("The name is a valid job ID."),
             tr("Here the name is the job’s ID. It has no hyphens, and can’t be used twice in a project."), checkJobId},
            {"max-wait", Severity::Error, tr("The longest wait is written in seconds and is long enough."),
             tr("A job that has not started by then is cancelled, and starting takes some minutes."), checkMaxWait},
            {"priority", Severity::Error, tr("The priority is within range."),
             tr("It orders the waiting jobs of one project; the default is 0."), checkPriority},
            {"disk-charges", Severity::Note, tr("Tells of a disk that may cost extra."),
             tr("A machine’s price includes the default disk only."), checkDiskCharges},
            {"quota-vcpus", Severity::Warning, tr("The job fits a new project’s vCPU quota."),
             tr("The quota began small and grew with use, to about 450. It is apart from Compute Engine’s."),
             checkVcpuQuota},
        });
}

} // namespace tw::aiplatform
