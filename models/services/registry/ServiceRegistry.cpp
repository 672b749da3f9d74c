#include "models/services/registry/ServiceRegistry.h"

#include "models/base/Platform.h"
#include "models/code/ProjectEdits.h"
#include "models/formats/TextFile.h"
#include "models/job/Names.h"
#include "models/job/Placeholders.h"
#include "models/planning/Fallbacks.h"
#include "models/planning/Software.h"
#include "models/rules/CommonRules.h"
#include "models/services/google/aiplatform/AiPlatformService.h"
#include "models/services/google/aiplatform/AiPlatformTerms.h"
#include "models/services/google/vertex/VertexService.h"
#include "models/services/google/vertex/VertexTerms.h"
#include "models/services/tencent/TioneService.h"
#include "models/services/tencent/TioneTerms.h"

#include <QFileInfo>

namespace tw {

namespace {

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

/// A move from AI Platform adds --job-dir with the output folder, and the model would go to the old one.
void followWithJobDir(const Job& before, Job& after, const QString& mount)
{
    const QString& was = before.run.outputFolder;
    const QString& now = after.run.outputFolder;
    if (was == now || before.code.args != after.code.args)
        return;
    const QString option = "--job-dir=";
    for (QString& word : after.code.args) {
        if (word == option + was)
            word = option + now;
        else if (!mount.isEmpty() && word == option + mount + was.section("://", 1))
            word = option + mount + now.section("://", 1);
    }
}

/// A negotiated price wins over the vendor's list, however fresh that is.
Catalogs withOwnPricesMarked(Catalogs catalogs)
{
    const Catalogs builtIn = loadCatalogs().value();
    for (auto it = catalogs.begin(); it != catalogs.end(); ++it) {
        const Catalog original = builtIn.value(it.key());
        for (const Price& price : it->prices) {
            const Price* before = original.price(price.id, price.region);
            if (!before || before->usdPerHour != price.usdPerHour)
                it->ownPrices.insert(priceKey(price.id, price.region));
        }
    }
    return catalogs;
}

Rules makeAllRules()
{
    const Rules common = requiredValueRules() + environmentRules() + valueRules() + schemaRules() + planRules();
    const Rules google = machineRules() + acceleratorRules() + availabilityRules() + diskRules() + frameworkRules()
                         + codeRules() + localCodeRules() + projectImageRules() + importRules() + optionRules()
                         + pathRules() + dataRules() + gpuUseRules() + unattendedRules() + variableRules()
                         + jobSettingRules() + labelRules() + tuningRules() + fineTuneRules();
    const Rules vertex = vertex::poolRules() + vertex::tpuRules() + vertex::capacityRules() + vertex::imageRules()
                         + vertex::settingRules() + vertex::dockerfileRules() + vertex::secretRules()
                         + vertex::sharingRules() + vertex::fallbackRules();
    const Rules aiPlatform =
        aiplatform::settingRules() + aiplatform::tierRules() + aiplatform::tpuRules() + aiplatform::runtimeRules();
    return google + common + vertex + aiPlatform + tione::clusterRules() + tione::settingRules();
}

} // namespace

ServiceRegistry::ServiceRegistry(QDate today, const QString& userCatalogPath) : m_today(today)
{
    const Catalogs catalogs = loadWith(userCatalogPath);
    m_services.push_back(std::make_unique<VertexService>(catalogs.value("vertex")));
    m_services.push_back(std::make_unique<AiPlatformService>(catalogs.value("ai-platform")));
    m_services.push_back(std::make_unique<TioneService>(catalogs.value("tione")));
}

const Rules& ServiceRegistry::allRules()
{
    static const Rules rules = makeAllRules();
    return rules;
}

RuleChecker ServiceRegistry::checker(const Spec& job) const
{
    const Service& own = service(job);
    return {allRules(), {own.catalog(), own.capabilities(), own, own}, m_today, m_code};
}

Catalogs ServiceRegistry::loadWith(const QString& userCatalogPath)
{
    if (QFileInfo::exists(userCatalogPath)) {
        const Result<Catalogs> catalogs = readFile(userCatalogPath).and_then(loadCatalogs);
        if (catalogs)
            return withOwnPricesMarked(*catalogs);
        m_catalogProblem =
            tw::tr("%1 Your catalog file is skipped.").arg(describeFailure(userCatalogPath, catalogs.error()));
    }
    return loadCatalogs().value();
}

QString ServiceRegistry::defaultUserCatalogPath()
{
    return userConfigFolder() + "/catalog.json";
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

QString ServiceRegistry::describeCatalogAge() const
{
    constexpr qint64 freshDays = 180;
    const Catalog& catalog = m_services.front()->catalog();
    const QDate date = QDate::fromString(std::min(catalog.date, catalog.priceDate), Qt::ISODate);
    if (date.daysTo(m_today) <= freshDays)
        return {};
    return tw::tr("Trainwright’s list of machines and prices is from %1, which is over %2 days ago. Some may have "
                  "changed, so look for an update.")
        .arg(date.toString(Qt::ISODate), QString::number(freshDays));
}

QList<Job> ServiceRegistry::fallbacksOf(const Job& job) const
{
    const Service& own = service(job);
    QList<Job> jobs;
    for (const Fallback& fallback : own.capabilities().runsProjects ? job.wizard.fallbacks : QList<Fallback>()) {
        jobs.append(edited(job, [&](Job& next) {
            // So that another region needs no repository and no build of its own.
            if (buildsImage(job))
                next.wizard.build.repository = own.imageRepository(job);
            applyFallback(next, fallback, own.catalog(), own.capabilities());
        }));
    }
    return jobs;
}

QList<Finding> ServiceRegistry::check(const Job& job) const
{
    QList<Finding> findings = checker(job).check(job);
    const QList<Job> fallbacks = fallbacksOf(job);
    if (fallbacks.isEmpty())
        return findings;
    const QList<Finding> own = findings;
    for (int i = 0; i < fallbacks.size(); ++i) {
        for (const Finding& added : addedFindings(own, checker(job).check(fallbacks[i]))) {
            if (added.severity != Severity::Note)
                findings.append({.rule = added.rule,
                                 .severity = added.severity,
                                 .field = {FieldId::Fallbacks, std::nullopt, i},
                                 .message = tw::tr("Fallback %1: %2").arg(i + 1).arg(added.message),
                                 .why = added.why});
        }
    }
    std::stable_sort(findings.begin(), findings.end(),
                     [](const Finding& a, const Finding& b) { return a.severity < b.severity; });
    return findings;
}

Job ServiceRegistry::edited(const Job& job, const Edit& edit) const
{
    Job result = job;
    edit(result);
    // A move or a preset gives a whole job, and nothing in it follows from the other service's.
    if (result.service != job.service)
        return result;
    service(result).reconcileAfterEdit(job, result);
    followWithImage(job, result, service(result).catalog(), service(result).capabilities());
    if (service(result).capabilities().runsProjects)
        followWithProjectImage({job, m_code.factsOf(job).value(0)}, result, m_code.factsOf(result).value(0),
                               service(result).catalog(), service(result).capabilities());
    followWithJobDir(job, result, service(result).capabilities().storageMount);
    noteReservedHardware(job, result, service(result).capabilities());
    return result;
}

Job ServiceRegistry::followingCode(const Job& before, Job job) const
{
    const Service& own = service(job);
    if (buildsDockerfile(job) && job.wizard.build != before.wizard.build)
        job.wizard.framework =
            frameworkFromId(m_code.factsOf(job).value(0).script.framework).value_or(job.wizard.framework);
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
