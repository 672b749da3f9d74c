#include "models/rules/Rule.h"

#include "models/code/ProjectEdits.h"
#include "models/code/ProjectImage.h"
#include "models/code/ProjectRoot.h"
#include "models/planning/HardwareEdits.h"
#include "models/planning/Software.h"

namespace tw {

RuleContext::RuleContext(const Job& job, const Catalog& catalog, const Capabilities& capabilities,
                         const RequestCodec& codec, QDate today, const LargerFixes& fixes, QList<CodeFacts> code)
    : job(job), catalog(catalog), capabilities(capabilities), codec(codec), today(today),
      moveToSuccessor(fixes.moveToSuccessor ? &*fixes.moveToSuccessor : nullptr),
      namedTier(namedTierOf(job, catalog, capabilities)), cluster(clusterOf(job, catalog, capabilities)),
      region(catalog.regions.find(job.run.region)), code(std::move(code)), m_fixes(fixes)
{
}

const CodeFacts* RuleContext::project() const
{
    return job.code.kind == CodeKind::Project && !code.isEmpty() && code.first().isUsable() ? &code.first() : nullptr;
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

Finding& RuleContext::reportOn(const CodeFacts& facts, FieldId field, const QString& message)
{
    const Field row(FieldId::LocalCode, std::nullopt, int(job.wizard.localCode.indexOf(facts.source.path)));
    return report(facts.source.isPackage ? row : Field(field), message).evenIfPlaceholder();
}

void RuleContext::propose(Finding& finding, const Pool& pool, const QString& title, const Hardware& hardware) const
{
    const bool followed = pool.role == Role::Master && workersFollowMaster(job);
    const QString fullTitle = namedTier  ? tr("%1, in a custom cluster").arg(title)
                              : followed ? tr("%1, workers too").arg(title)
                                         : title;
    finding.fix(fullTitle, [role = pool.role, hardware, &catalog = catalog, &capabilities = capabilities](Job& edited) {
        if (namedTierOf(edited, catalog, capabilities))
            expandTier(edited, catalog, capabilities);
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
    finding.fix(tr("Use the %1 tier").arg(capabilities.namedTiers ? tier->id : tier->title),
                [tier, named = capabilities.namedTiers](Job& edited) {
                    edited.tier = named ? tier->id : QString();
                    edited.pools = named ? QList<Pool>() : tier->pools;
                });
}

void RuleContext::proposeContainer(Finding& finding) const
{
    if (job.code.kind != CodeKind::Container)
        finding.fix(tr("Use my own container"), [&catalog = catalog, &capabilities = capabilities](Job& edited) {
            setCodeKind(edited, CodeKind::Container, catalog, capabilities);
        });
}

void RuleContext::proposeProject(Finding& finding) const
{
    const CodeFacts facts = code.value(0);
    if (job.code.kind == CodeKind::Project) {
        if (const Image* image = findProjectImage(defaultImageFor({job, facts}, catalog, capabilities), catalog))
            finding.fix(tr("Use %1").arg(describeProjectImage(*image)),
                        [image](Job& edited) { edited.code.image = image->id; });
    } else if (capabilities.runsProjects && code.size() == 1 && facts.isUsable() && !facts.package.entry.isEmpty()
               && job.code.packages.isEmpty()) {
        finding.fix(tr("Run it as a project, on a current image"),
                    [facts, &catalog = catalog, &capabilities = capabilities](Job& edited) {
                        LocalProject project{.folder = facts.root, .entry = facts.package.entry};
                        // The module may not be the one that was suggested.
                        if (const QString named = QString(edited.code.module).replace(u'.', u'/') + ".py";
                            facts.files.contains(named))
                            project.entry = named;
                        project.scriptOnly = facts.package.layout == PackageLayout::Script && isBroadFolder(facts.root);
                        chooseProject(edited, project, facts.script.framework, catalog, capabilities);
                        edited.code.image = defaultImageFor({edited, facts}, catalog, capabilities);
                    });
    }
}

void RuleContext::proposeMove(Finding& finding) const
{
    if (moveToSuccessor)
        finding.proposals.append(*moveToSuccessor);
}

} // namespace tw
