#pragma once

#include <QProcessEnvironment>

namespace tw {

#ifdef Q_OS_WIN
constexpr bool isWindows = true;
#else
constexpr bool isWindows = false;
#endif

/// For settings and the user's catalog.
QString userConfigFolder();
/// For history and drafts.
QString userDataFolder();
/// An INI file on every platform, so that the demo can have one of its own.
QString userSettingsFile();

/// Empty if `variables` names none.
QString homeFolder(const QProcessEnvironment& variables);
void setHomeFolder(QProcessEnvironment& variables, const QString& folder);

/// These of the user's variables, and those without which programs don't start on this system.
QProcessEnvironment minimalEnvironment(QStringList names);

/// For a path on the job's machine. On Windows, QDir::cleanPath() would take `//data` for a network share.
QString cleanLinuxPath(QString path);

/// The name that starts the user's usual Python 3.
QString defaultPython();

} // namespace tw
