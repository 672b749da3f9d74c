#pragma once

#include "models/cloud/Credentials.h"

#include <QJsonObject>

namespace tw {

struct Answer {
    int status = 0; ///< Zero where the cloud could not be reached or nobody is signed in.
    QJsonObject json;
    QString problem; ///< Empty for a success; otherwise a sentence that is safe to show.
    QString reason;  ///< Google's code for it, such as SERVICE_DISABLED.

    bool ok() const { return problem.isEmpty(); }
    /// Only Google's own refusal counts: a proxy's 404 page says nothing of what exists.
    bool isNotFound() const { return status == 404 && json.contains(u"error"); }
};

/// Read-only calls to Google's REST APIs. They block, and may be made from several threads at once.
/// The host comes from the API's name and gcloud's overrides alone, so nothing in a job can steer a token elsewhere.
class GoogleApi {
public:
    explicit GoogleApi(const GcloudSettings& settings, Patience patience = {})
        : m_settings(settings), m_patience(patience), m_credentials(settings, patience)
    {
    }

    /// `path` follows the API's base address. Each %1, %2 in it takes one of `values`, percent-encoded.
    Answer get(const QString& api, const QString& path, const QStringList& values = {});
    /// For a POST that changes nothing, such as testIamPermissions.
    Answer ask(const QString& api, const QString& path, const QStringList& values, const QJsonObject& body);

    /// Fails if no token can be had.
    Result<void> signIn();
    void cancel() { m_cancelled = true; }

private:
    QUrl urlOf(const QString& api, QString path, const QStringList& values) const;
    Answer call(HttpRequest request);

    GcloudSettings m_settings;
    Patience m_patience;
    Credentials m_credentials;
    Cancellation m_cancelled = false;
};

} // namespace tw
