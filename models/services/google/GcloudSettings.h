#pragma once

#include "models/net/HttpClient.h"

#include <QProcessEnvironment>

namespace tw {

/// gcloud's properties, read as gcloud reads them, without running it. The default one knows nothing and finds nothing.
class GcloudSettings {
public:
    GcloudSettings() = default;
    explicit GcloudSettings(const QProcessEnvironment& environment);

    const QProcessEnvironment& environment() const { return m_environment; }
    /// Empty where the environment names no home.
    QString folder() const;
    /// The variable CLOUDSDK_SECTION_KEY, even if empty, or else the active configuration's value, or else the
    /// installation's.
    QString value(const QString& section, const QString& key) const;
    QString project() const { return value("core", "project"); }
    QString region() const;
    /// Empty if gcloud is not on the environment's PATH.
    QString program() const;

    /// Its proxy and its own certificates.
    NetworkSettings network() const;
    /// `googleapis.com`, but for a sovereign cloud.
    QString universe() const;

private:
    QProcessEnvironment m_environment;
    QString m_programAtStart;
    /// The file that most values fall back on. Searching PATH for each would be slow.
    QString m_installationProperties;
};

} // namespace tw
