#pragma once

#include "models/services/google/Credentials.h"

#include <QJsonObject>

namespace tw {

struct GoogleReply {
    int status = 0; ///< Zero where the cloud could not be reached or nobody is signed in.
    QJsonObject json;
    QString problem; ///< Empty for a success; otherwise a sentence that is safe to show.
    QString reason;  ///< Google's code for it, such as SERVICE_DISABLED.
    QString message; ///< Google's own words in full, with the fields that it names, and secrets masked.
    HttpReply reply;

    bool ok() const { return problem.isEmpty(); }
    /// Only Google's own refusal counts: a proxy's error page says nothing of what exists or was done.
    bool isRefusal() const
    {
        return status / 100 == 4 && status != 408 && status != 499 && json.value(u"error").isObject();
    }
    bool isNotFound() const { return status == 404 && isRefusal(); }
};

/// Calls to Google's REST APIs. They block, and may be made from several threads at once.
/// The host comes from the API's name and gcloud's overrides alone, so nothing in a job can steer a token elsewhere.
class GoogleApi {
public:
    enum class Sending { Repeatable, Once };

    explicit GoogleApi(const GcloudSettings& settings, RetryPolicy retryPolicy = {})
        : m_settings(settings), m_retryPolicy(retryPolicy), m_credentials(settings, retryPolicy)
    {
    }

    /// `path` follows the API's base address. Each %1, %2 in it takes one of `values`, percent-encoded.
    /// `region` is for an API with a host in each; one that is not a plain name gives an empty address.
    QUrl urlOf(const QString& api, QString path, const QStringList& values, const QString& region = {}) const;

    GoogleReply get(const QString& api, const QString& path, const QStringList& values = {});
    /// For a POST that changes nothing, such as testIamPermissions.
    GoogleReply ask(const QString& api, const QString& path, const QStringList& values, const QJsonObject& body);
    /// Even a request sent `Once` is sent again after Google refuses its token, since nothing was done then.
    GoogleReply call(HttpRequest request, Sending sending = Sending::Repeatable);
    /// Fails if no token can be had.
    Result<void> signIn();

    void cancel() { m_cancelled = true; }
    const Cancellation& cancelled() const { return m_cancelled; }
    const RetryPolicy& retryPolicy() const { return m_retryPolicy; }

private:
    GcloudSettings m_settings;
    RetryPolicy m_retryPolicy;
    Credentials m_credentials;
    Cancellation m_cancelled = false;
};

HttpRequest jsonPost(const QUrl& url, const QByteArray& json);

} // namespace tw
