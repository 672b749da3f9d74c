#pragma once

#include <QProcessEnvironment>

namespace tw {

/// The start of a settings file; empty if it can't be read.
QString textOfFile(const QString& path);
QString iniValue(const QString& text, const QString& section, const QString& key);

/// gcloud's properties, read as gcloud reads them, without running it. The default one knows nothing and finds nothing.
class GcloudSettings {
public:
    GcloudSettings() = default;
    explicit GcloudSettings(const QProcessEnvironment& environment) : m_environment(environment) {}

    const QProcessEnvironment& environment() const { return m_environment; }
    /// Empty where the environment names no home.
    QString folder() const;
    /// The variable CLOUDSDK_SECTION_KEY, even if empty, or else the active configuration's value.
    QString value(const QString& section, const QString& key) const;
    QString project() const { return value("core", "project"); }
    QString region() const;
    /// Empty if gcloud is not on the environment's PATH.
    QString program() const;

private:
    QProcessEnvironment m_environment;
};

} // namespace tw
