#include "models/services/google/GoogleService.h"

#include "models/services/google/rules/GoogleRules.h"

namespace tw {
namespace {

Capabilities withGoogleDefaults(Capabilities capabilities, const QString& service)
{
    capabilities.vendor = "Google";
    capabilities.program = "gcloud";
    capabilities.copyCommand = "gcloud storage cp";
    capabilities.programRetypesValues = true;
    capabilities.needs = tr("You need a Google Cloud project with billing, and a storage bucket in it.");
    capabilities.lacks += plainSettings();
    for (const GoogleSettingPaths& setting : googleSettingPaths()) {
        if (!TreePath(service == vertexId ? setting.vertex : setting.aiPlatform).isEmpty())
            capabilities.lacks.removeAll(setting.id);
    }
    return capabilities;
}

} // namespace

const QList<GoogleSettingPaths>& googleSettingPaths()
{
    static const QList<GoogleSettingPaths> paths{
        {FieldId::ServiceAccount, "jobSpec.serviceAccount", "serviceAccount"},
        {FieldId::Network, "jobSpec.network", "network"},
        {FieldId::EncryptionKey, "encryptionSpec.kmsKeyName", "encryptionConfig.kmsKeyName"},
    };
    return paths;
}

GoogleService::GoogleService(const QString& id, Catalog catalog, Capabilities capabilities)
    : Service(id, std::move(catalog), withGoogleDefaults(std::move(capabilities), id))
{
}

} // namespace tw
