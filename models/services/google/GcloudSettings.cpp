#include "models/services/google/GcloudSettings.h"

#include "models/base/Platform.h"
#include "models/formats/Ini.h"
#include "models/formats/TextFile.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QStandardPaths>

namespace tw {
namespace {

QString findGcloud(const QProcessEnvironment& environment)
{
    const QStringList folders = environment.value("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts);
    return folders.isEmpty() ? QString() : QStandardPaths::findExecutable("gcloud", folders);
}

QString findInstallationProperties(const QString& program)
{
    // The program lies in the installation's bin folder, and PATH often has a link to it.
    return program.isEmpty() ? QString() : QFileInfo(program).canonicalPath() + "/../properties";
}

} // namespace

GcloudSettings::GcloudSettings(const QProcessEnvironment& environment)
    : m_environment(environment), m_programAtStart(findGcloud(environment)),
      m_installationProperties(findInstallationProperties(m_programAtStart))
{
}

QString GcloudSettings::folder() const
{
    const QString own = m_environment.value("CLOUDSDK_CONFIG");
    if (!own.isEmpty())
        return own;
    if (isWindows && m_environment.contains("APPDATA"))
        return QDir::fromNativeSeparators(m_environment.value("APPDATA")) + "/gcloud";
    const QString home = homeFolder(m_environment);
    return home.isEmpty() ? QString() : home + "/.config/gcloud";
}

QString GcloudSettings::value(const QString& section, const QString& key) const
{
    const QString variable = QString("CLOUDSDK_%1_%2").arg(section, key).toUpper();
    if (m_environment.contains(variable) || folder().isEmpty())
        return m_environment.value(variable);
    const QString active =
        m_environment.value("CLOUDSDK_ACTIVE_CONFIG_NAME", readText(folder() + "/active_config").trimmed());
    const QString configuration =
        readText(folder() + "/configurations/config_" + (active.isEmpty() ? "default" : active));
    if (const std::optional<QString> own = iniValue(configuration, section, key))
        return *own;
    return iniValue(readText(m_installationProperties), section, key).value_or(QString());
}

NetworkSettings GcloudSettings::network() const
{
    NetworkSettings settings{.caFile = value("core", "custom_ca_certs_file")};
    if (const QString address = value("proxy", "address"); !address.isEmpty()) {
        settings.proxy.setScheme(value("proxy", "type").startsWith("socks") ? "socks5" : "http");
        settings.proxy.setHost(address);
        settings.proxy.setPort(value("proxy", "port").toInt());
        settings.proxy.setUserName(value("proxy", "username"));
        settings.proxy.setPassword(value("proxy", "password"));
    }
    return settings;
}

QString GcloudSettings::universe() const
{
    const QString domain = value("core", "universe_domain");
    return domain.isEmpty() ? "googleapis.com" : domain;
}

QString GcloudSettings::region() const
{
    const QString own = value("ai", "region");
    return own.isEmpty() ? value("compute", "region") : own;
}

QString GcloudSettings::program() const
{
    // The user may install or move it while the window is open.
    return QFileInfo::exists(m_programAtStart) ? m_programAtStart : findGcloud(m_environment);
}

} // namespace tw
