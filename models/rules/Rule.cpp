#include "models/rules/Rule.h"

#include "models/planning/HardwareEdits.h"
#include "models/planning/Software.h"

namespace tw {

RuleContext::RuleContext(const Job& job, const Catalog& catalog, const Offer& offer, const Dialect& dialect,
                         QDate today, const LargerFixes& fixes)
    : job(job), catalog(catalog), offer(offer), dialect(dialect), today(today),
      moveToSuccessor(fixes.moveToSuccessor ? &*fixes.moveToSuccessor : nullptr),
      namedTier(namedTierOf(job, catalog, offer)), cluster(clusterOf(job, catalog, offer)),
      region(catalog.regions.find(job.run.region)), m_fixes(fixes)
{
}

std::vector<CodeSite> RuleContext::codeSites() const
{
    std::vector<CodeSite> sites{{job.code, std::nullopt}};
    for (const Pool& pool : job.pools) {
        if (pool.code)
            sites.push_back({*pool.code, pool.role});
    }
    return sites;
}

Field RuleContext::hardwareField(FieldId id, const Pool& pool) const
{
    return namedTier ? Field(FieldId::Tier) : Field(id, pool.role);
}

Finding& RuleContext::report(const Field& field, const QString& message)
{
    return findings.emplace_back(Finding{.field = field, .message = message});
}

void RuleContext::propose(Finding& finding, const Pool& pool, const QString& title, const Hardware& hardware) const
{
    const bool followed = pool.role == Role::Master && workersFollowMaster(job);
    const QString fullTitle = namedTier  ? tr("%1, in a custom cluster").arg(title)
                              : followed ? tr("%1, workers too").arg(title)
                                         : title;
    finding.fix(fullTitle, [role = pool.role, hardware, &catalog = catalog, &offer = offer](Job& edited) {
        if (namedTierOf(edited, catalog, offer))
            expandTier(edited, catalog, offer);
        setHardware(edited, role, hardware);
    });
}

void RuleContext::proposeEach(Finding& finding, const Pool& pool, const QList<Hardware>& candidates,
                              qsizetype most) const
{
    for (const Hardware& hardware : candidates.mid(0, most)) {
        const bool dropsAccelerator =
            !shape(pool).acceleratorId.isEmpty() && shapeOf(hardware, catalog).acceleratorId.isEmpty();
        propose(finding, pool,
                (dropsAccelerator ? tr("Use %1 with no accelerator") : tr("Use %1"))
                    .arg(describeHardware(hardware, catalog)),
                hardware);
    }
}

void RuleContext::proposeTier(Finding& finding, const QString& tierId) const
{
    const Tier* tier = catalog.tiers.find(tierId);
    if (!tier)
        return;
    finding.fix(tr("Use the %1 tier").arg(offer.namedTiers ? tier->id : tier->title),
                [tier, named = offer.namedTiers](Job& edited) {
                    edited.tier = named ? tier->id : QString();
                    edited.pools = named ? QList<Pool>() : tier->pools;
                });
}

void RuleContext::proposeContainer(Finding& finding) const
{
    if (job.code.kind != CodeKind::Container)
        finding.fix(tr("Use my own container"), [&catalog = catalog, &offer = offer](Job& edited) {
            setCodeKind(edited, CodeKind::Container, catalog, offer);
        });
}

void RuleContext::proposeMove(Finding& finding) const
{
    if (moveToSuccessor)
        finding.proposals.append(*moveToSuccessor);
}

} // namespace tw
