#pragma once

#include "models/catalog/CatalogLoader.h"
#include "models/rules/RuleChecker.h"
#include "models/services/Service.h"
#include "models/services/migration/Move.h"

#include <memory>

namespace tw {

/// The services with their catalogs and rules: what both programs work with. It must outlive findings and fixes.
class ServiceRegistry {
public:
    /// A user's catalog that can't be read is skipped, and told of in `catalogProblem`.
    explicit ServiceRegistry(QDate today, const QString& userCatalogPath = {});
    Q_DISABLE_COPY_MOVE(ServiceRegistry)

    /// `catalog.json` in the user's config folder.
    static QString defaultUserCatalogPath();
    const QString& catalogProblem() const { return m_catalogProblem; }

    /// Says so if the built-in machines and prices are over 180 days old; otherwise empty.
    QString describeCatalogAge() const;

    /// Of all services. Each says which it holds for.
    static const Rules& allRules();

    /// The default for new jobs comes first.
    QList<const Service*> services() const;
    const Service* findService(const QString& id) const;
    /// Every Job that was made or opened here has a known service.
    const Service& service(const Spec& job) const { return *findService(job.service); }
    RuleChecker checker(const Spec& job) const;

    /// What is known of local code. It is empty until somebody reads into it.
    CodeCache& code() const { return m_code; }

    /// With the errors that the job's fallbacks would have.
    QList<Finding> check(const Job& job) const;
    /// The job as each of its fallbacks would make it.
    QList<Job> fallbacksOf(const Job& job) const;
    Moved moved(const Job& job, const Service& to) const { return moveJob(job, service(job), to, services()); }
    /// Applies an edit, and then what follows from it.
    Job edited(const Job& job, const Edit& edit) const;
    /// What follows from a change of project, once its code has been read: the framework and the default image.
    Job followingCode(const Job& before, Job job) const;

private:
    Catalogs loadWith(const QString& userCatalogPath);

    QDate m_today;
    mutable CodeCache m_code;
    std::vector<std::unique_ptr<Service>> m_services;
    QString m_catalogProblem;
};

} // namespace tw
