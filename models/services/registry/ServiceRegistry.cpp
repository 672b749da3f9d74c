#include "models/services/registry/ServiceRegistry.h"

#include "models/code/ProjectEdits.h"
#include "models/edit/Sizing.h"
#include "models/job/Placeholders.h"
#include "models/planning/Software.h"
#include "models/services/google/aiplatform/AiPlatformService.h"
#include "models/services/google/vertex/VertexService.h"
#include "models/services/migration/Move.h"
#include "models/services/tencent/TioneService.h"
#include "models/store/SafeWriting.h"

#include <QFileInfo>
#include <QStandardPaths>

namespace tw {

namespace {

QList<Fix> resizingsOf(const Job& job, const ServiceRegistry& registry)
{
    const Service& service = registry.service(job);
    QList<Fix> fixes;
    for (const SizingOption& option : sizingOptions(job, job.wizard.fineTune.value_or(FineTune()), registry, 2))
        fixes.append({tr("Use %1").arg(describeNodes(option.fit.nodes, option.node, service.catalog())),
                      [option, &service](Job& edited) { applySizing(edited, option, service); }});
    return fixes;
}

/// A reservation is for one kind of machine, and only the job as it was says which.
void noteReservedHardware(const Job& before, Job& after, const Capabilities& capabilities)
{
    if (capabilities.reservationPath.isEmpty())
        return;
    for (const Pool& pool : before.pools) {
        const Pool* edited = after.pool(pool.role);
        if (edited && edited->hardware != pool.hardware && !pool.extras.at(capabilities.reservationPath).isEmpty()
            && edited->extras == pool.extras && !findPool(after.wizard.reservedPools, pool.role)
            && placeholderIn(pool.hardware.machine, FieldId::Machine).isEmpty())
            after.wizard.reservedPools.append(pool);
    }
}

} // namespace

ServiceRegistry::ServiceRegistry(QDate today, const QString& userCatalogPath)
{
    const Catalogs catalogs = loadWith(userCatalogPath);
    m_services.push_back(std::make_unique<VertexService>(catalogs.value("vertex")));
    m_services.push_back(std::make_unique<AiPlatformService>(catalogs.value("ai-platform")));
    m_services.push_back(std::make_unique<TioneService>(catalogs.value("tione")));

    for (const Service* service : services()) {
        std::optional<Fix> move;
        if (const Service* successor = findService(service->successor()))
            move = {tr("Move to %1").arg(successor->capabilities().name),
                    [service, successor](Job& job) { job = moveJob(job, *service, *successor).job; }};
        m_checkers.try_emplace(service->id(), service->rules(), service->catalog(), service->capabilities(), *service,
                               today, LargerFixes{move, [this](const Job& job) { return resizingsOf(job, *this); }},
                               m_code);
    }
}

Catalogs ServiceRegistry::loadWith(const QString& userCatalogPath)
{
    if (QFileInfo::exists(userCatalogPath)) {
        const Result<Catalogs> catalogs = readFile(userCatalogPath).and_then(loadCatalogs);
        if (catalogs)
            return *catalogs;
        m_catalogProblem =
            tr("%1 Your catalog file is skipped.").arg(describeFailure(userCatalogPath, catalogs.error()));
    }
    return loadCatalogs().value();
}

QString ServiceRegistry::defaultUserCatalogPath()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/trainwright/catalog.json";
}

QList<const Service*> ServiceRegistry::services() const
{
    QList<const Service*> all;
    for (const auto& service : m_services)
        all.append(service.get());
    return all;
}

const Service* ServiceRegistry::findService(const QString& id) const
{
    const auto found =
        std::find_if(m_services.begin(), m_services.end(), [&id](const auto& service) { return service->id() == id; });
    return found == m_services.end() ? nullptr : found->get();
}

Job ServiceRegistry::edited(const Job& job, const Edit& edit) const
{
    Job result = job;
    edit(result);
    service(result).reconcileAfterEdit(job, result);
    followWithImage(job, result, service(result).catalog(), service(result).capabilities());
    if (service(result).capabilities().runsProjects)
        followWithProjectImage({job, m_code.factsOf(job).value(0)}, result, m_code.factsOf(result).value(0),
                               service(result).catalog(), service(result).capabilities());
    noteReservedHardware(job, result, service(result).capabilities());
    return result;
}

Job ServiceRegistry::followingCode(const Job& before, Job job) const
{
    const Service& own = service(job);
    if (job.code.kind != CodeKind::Project || !own.capabilities().runsProjects)
        return job;
    const CodeFacts facts = m_code.factsOf(job).value(0);
    const LocalProject& was = before.wizard.localProject;
    const LocalProject& project = job.wizard.localProject;
    if (project.folder != was.folder || project.entry != was.entry)
        chooseProject(job, project, facts.script.framework, own.catalog(), own.capabilities());
    followWithProjectImage({before, m_code.factsOf(before).value(0)}, job, facts, own.catalog(), own.capabilities());
    return job;
}

} // namespace tw
