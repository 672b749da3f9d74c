#include "app/demo/FakeCloud.h"

#include "models/base/Platform.h"

namespace tw::fake {

QProcessEnvironment FakeCloud::confinedEnvironment() const
{
    const QString url = this->url();
    const QString address = QUrl(url).authority();
    // The sanitizers' options hold their suppressions, which a program within the demo needs too.
    QProcessEnvironment environment = minimalEnvironment({"CLOUDSDK_PYTHON", "LSAN_OPTIONS", "TSAN_OPTIONS"});
    setHomeFolder(environment, m_home.path());
    const std::pair<const char*, QString> settings[]{{"LANG", "C.UTF-8"},
                                                     {"CLOUDSDK_CONFIG", m_home.filePath("gcloud")},
                                                     {"CLOUDSDK_AUTH_ACCESS_TOKEN", "not-a-token"},
                                                     {"CLOUDSDK_CORE_DISABLE_PROMPTS", "1"},
                                                     {"CLOUDSDK_CORE_CHECK_GCE_METADATA", "false"},
                                                     {"CLOUDSDK_CORE_DISABLE_USAGE_REPORTING", "true"},
                                                     {"CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK", "true"},
                                                     {"CLOUDSDK_SURVEY_DISABLE_PROMPTS", "true"},
                                                     {"CLOUDSDK_API_ENDPOINT_OVERRIDES_ML", url},
                                                     {"CLOUDSDK_API_ENDPOINT_OVERRIDES_AIPLATFORM", url},
                                                     {"CLOUDSDK_API_ENDPOINT_OVERRIDES_STORAGE", url + "storage/v1/"},
                                                     {"CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE", url + "compute/v1/"},
                                                     {"GCE_METADATA_HOST", address},
                                                     {"GCE_METADATA_ROOT", address},
                                                     {"GCE_METADATA_IP", address},
                                                     {"http_proxy", url},
                                                     {"https_proxy", url},
                                                     {"HTTPS_PROXY", url},
                                                     {"no_proxy", "127.0.0.1"},
                                                     {"NO_PROXY", "127.0.0.1"}};
    for (const auto& [name, value] : settings)
        environment.insert(name, value);
    for (const QString api :
         {"CLOUDRESOURCEMANAGER", "SERVICEUSAGE", "IAM", "IAMCREDENTIALS", "ARTIFACTREGISTRY", "LOGGING",
          "CLOUDBILLING", "CLOUDQUOTAS", "MONITORING", "CLOUDBUILD", "SECRETMANAGER", "FILE"})
        environment.insert("CLOUDSDK_API_ENDPOINT_OVERRIDES_" + api, url);
    environment.insert("CLOUDSDK_AUTH_TOKEN_HOST", url + "token");
    return environment;
}

Environment FakeCloud::environment(const RetryPolicy& retryPolicy) const
{
    return {confinedEnvironment(), m_home.filePath("data"), retryPolicy};
}

Reply FakeCloud::answer(const Call& call)
{
    if (const auto reply = builds.answer(call))
        return *reply;
    if (const auto reply = secrets.answer(call))
        return *reply;
    if (const auto reply = project ? project->answer(call) : std::nullopt)
        return *reply;
    if (const auto reply = training.answer(call))
        return *reply;
    return storage.answer(call).value_or(googleError(404, "Not found"));
}

bool isCreation(const Call& call)
{
    return call.method == "POST" && call.path().endsWith("jobs", Qt::CaseInsensitive);
}

} // namespace tw::fake
