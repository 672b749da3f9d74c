#include "models/services/google/GcloudSettings.h"

#include <QDir>
#include <QFile>
#include <QStandardPaths>

namespace tw {

QString textOfFile(const QString& path)
{
    QFile file(path);
    return !path.isEmpty() && file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.read(1 << 20)) : QString();
}

/// QSettings would cache the file, and read commas and backslashes as its own syntax.
QString iniValue(const QString& text, const QString& section, const QString& key)
{
    bool inSection = false;
    for (const QString& raw : text.split(u'\n')) {
        const QString line = raw.trimmed();
        if (line.startsWith(u'['))
            inSection = line == u'[' + section + u']';
        else if (inSection && line.section(u'=', 0, 0).trimmed() == key)
            return line.section(u'=', 1).trimmed();
    }
    return {};
}

QString GcloudSettings::folder() const
{
    const QString own = m_environment.value("CLOUDSDK_CONFIG");
    if (!own.isEmpty())
        return own;
    if (m_environment.contains("APPDATA"))
        return m_environment.value("APPDATA") + "/gcloud";
    return m_environment.contains("HOME") ? m_environment.value("HOME") + "/.config/gcloud" : QString();
}

QString GcloudSettings::value(const QString& section, const QString& key) const
{
    const QString variable = QString("CLOUDSDK_%1_%2").arg(section, key).toUpper();
    if (m_environment.contains(variable) || folder().isEmpty())
        return m_environment.value(variable);
    const QString active =
        m_environment.value("CLOUDSDK_ACTIVE_CONFIG_NAME", textOfFile(folder() + "/active_config").trimmed());
    return iniValue(textOfFile(folder() + "/configurations/config_" + (active.isEmpty() ? "default" : active)), section,
                    key);
}

QString GcloudSettings::region() const
{
    const QString own = value("ai", "region");
    return own.isEmpty() ? value("compute", "region") : own;
}

QString GcloudSettings::program() const
{
    const QStringList folders = m_environment.value("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts);
    return folders.isEmpty() ? QString() : QStandardPaths::findExecutable("gcloud", folders);
}

} // namespace tw
