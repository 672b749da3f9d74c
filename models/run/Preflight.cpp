#include "models/run/Preflight.h"

namespace tw {
namespace {

constexpr int checksAtOnce = 8;

/// Why the cloud can't be asked about this job yet, if it can't.
QString obstacleTo(const Job& job, const ServiceRegistry& registry)
{
    for (const Finding& finding : registry.check(job)) {
        const FieldId id = finding.field.id;
        const bool isMissing = finding.severity == Severity::Todo && (id == FieldId::Project || id == FieldId::Region);
        const bool isMalformed = finding.severity == Severity::Error
                                 && QList{FieldId::Project,        FieldId::Region,   FieldId::OutputFolder,
                                          FieldId::ServiceAccount, FieldId::Packages, FieldId::Image}
                                        .contains(id);
        if (isMissing || isMalformed)
            return finding.message;
    }
    return {};
}

} // namespace

Preflight::Preflight(const Job& job, const ServiceRegistry& registry, const GcloudSettings& settings,
                     RetryPolicy retryPolicy)
    : m_api(settings, retryPolicy)
{
    const Service& service = registry.service(job);
    const QList<PreflightCheck> checks = service.preflightChecks(job);
    const QString obstacle = checks.isEmpty() ? tr("There are no checks for %1.").arg(service.capabilities().name)
                                              : obstacleTo(job, registry);
    if (!obstacle.isEmpty()) {
        m_rows.append({"job", tr("The job"), CheckResult::unknown(obstacle)});
        return;
    }
    for (const PreflightCheck& check : checks)
        m_rows.append({check.id, check.title});
    m_threads.setMaxThreadCount(checksAtOnce);
    m_threads.start([this, checks] { run(checks); });
}

Preflight::~Preflight()
{
    cancel();
    wait();
}

void Preflight::run(const QList<PreflightCheck>& checks)
{
    // First and alone, so that a sign-in that fails is tried and told of once.
    if (const Result<void> signedIn = m_api.signIn(); !signedIn) {
        const QMutexLocker lock(&m_mutex);
        m_rows = {{"sign-in", tr("Sign-in"), CheckResult::unanswered({.problem = signedIn.error().message})}};
        return;
    }
    for (qsizetype i = 0; i < checks.size(); ++i) {
        m_threads.start([this, i, check = checks[i]] {
            const CheckResult result = check.run(m_api);
            const QMutexLocker lock(&m_mutex);
            m_rows[i].result = result;
        });
    }
}

QList<Preflight::Row> Preflight::rows() const
{
    const QMutexLocker lock(&m_mutex);
    return m_rows;
}

bool Preflight::isFinished() const
{
    const QList<Row> all = rows();
    return std::all_of(all.begin(), all.end(), [](const Row& row) { return row.result.has_value(); });
}

} // namespace tw
