#include "models/services/google/aiplatform/AiPlatformService.h"

#include "models/rules/CommonRules.h"
#include "models/services/google/GoogleRemote.h"
#include "models/services/google/aiplatform/AiPlatformTerms.h"

#include <QRegularExpression>

namespace tw {
namespace {

Capabilities aiPlatformCapabilities()
{
    using Kind = ServiceField::Kind;
    return {
        .name = "AI Platform Training",
        .description = tr(
            "Google’s earlier service, retired in January 2025. Choose it to read, check or repair existing configs."),
        .roles = {Role::Master, Role::Worker, Role::ParameterServer, Role::Evaluator},
        .namedTiers = true,
        .runtimeVersions = true,
        .uniqueNames = true,
        .tpuRole = Role::Worker,
        .outputArgument = "--job-dir",
        .hints = {{FieldId::OutputFolder,
                   {tr("A folder in a bucket of yours. Your code receives it as the argument --job-dir.")}}},
        .serviceFields = {
            {Field::extra("trainingInput.scheduling.maxWaitTime"), Kind::Duration, tr("Longest wait"),
             tr("How long the job may wait for machines; no limit if empty.")},
            {Field::extra("trainingInput.scheduling.priority"), Kind::Number, tr("Priority"),
             tr("Among your project’s waiting jobs, higher goes first.")},
            {Field::extra("tpuTfVersion", Role::Worker), Kind::Text, tr("TensorFlow version of the TPU"),
             tr("Only for a TPU worker with your own container, such as 2.11.")},
            {Field::extra("trainingInput.useChiefInTfConfig"), Kind::Flag, tr("Call the master “chief” in TF_CONFIG"),
             tr("Distributed TensorFlow 2 in your own container needs this.")},
            {Field::extra("trainingInput.enableWebAccess"), Kind::Flag, tr("Allow an interactive shell"),
             tr("Lets you open a shell in the running machines from the console.")},
        }};
}

} // namespace

QString aiplatform::keyPrefix(Role role)
{
    return QStringList{"master", "worker", "parameterServer", "evaluator"}.value(int(role));
}

QString aiplatform::validJobId(const QString& name, const Catalog& catalog)
{
    static const QRegularExpression others(R"(\W+)");
    QString id = name.trimmed().replace(others, "_");
    if (!name.isEmpty() && !matchesWhole("[A-Za-z].*", id))
        id.prepend(id.startsWith(u'_') ? "job" : "job_");
    return id.left(catalog.limit("name-length"));
}

AiPlatformService::AiPlatformService(Catalog catalog)
    : Service("ai-platform", std::move(catalog), aiPlatformCapabilities())
{
}

Rules AiPlatformService::rules() const
{
    return aiplatform::settingRules() + commonRules() + aiplatform::tierRules() + aiplatform::tpuRules()
           + aiplatform::runtimeRules();
}

QString AiPlatformService::validName(const QString& name) const
{
    return aiplatform::validJobId(name, catalog());
}

QList<QuotaNeed> AiPlatformService::quota(const Spec& job) const
{
    QList<QuotaNeed> needs = quotaNeeds({.cluster = cluster(job), .clusters = parallelClusters(job)}, catalog());
    for (QuotaNeed& need : needs) {
        if (need.field.id == FieldId::Machine)
            need.newProjectLimit = catalog().constant("starting-vcpu-quota").number;
    }
    return needs;
}

std::unique_ptr<Remote> AiPlatformService::connect(const GcloudSettings& settings, const RetryPolicy& retryPolicy) const
{
    // Its list can't be filtered by label.
    const auto byName = [](const RemoteJob& job) { return "jobId:" + job.name; };
    return connectToGoogle({id(),
                            "ml",
                            false,
                            {"jobs"},
                            byName,
                            tr("Google retired AI Platform Training in January 2025, so expect it to refuse any job. "
                               "Move this one to Vertex AI.")},
                           settings, retryPolicy);
}

QString AiPlatformService::consoleUrl(const JobAddress& address) const
{
    return "https://console.cloud.google.com/mlengine/jobs/" + QUrl::toPercentEncoding(address.id)
           + "?project=" + QUrl::toPercentEncoding(address.project);
}

} // namespace tw
