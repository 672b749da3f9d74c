#include "models/base/Platform.h"

#include <QDir>
#include <QStandardPaths>

namespace tw {
namespace {

const char* const homeVariable = isWindows ? "USERPROFILE" : "HOME";

QString userFolder(QStandardPaths::StandardLocation location)
{
    // QStandardPaths ignores LOCALAPPDATA, which the demo overrides.
    const QString local = isWindows ? QDir::fromNativeSeparators(qEnvironmentVariable("LOCALAPPDATA")) : QString();
    return (local.isEmpty() ? QStandardPaths::writableLocation(location) : local) + "/trainwright";
}

} // namespace

QString userConfigFolder()
{
    return userFolder(QStandardPaths::GenericConfigLocation);
}

QString userDataFolder()
{
    return userFolder(QStandardPaths::GenericDataLocation);
}

QString userSettingsFile()
{
    return userConfigFolder() + "/trainwright.conf";
}

QString homeFolder(const QProcessEnvironment& variables)
{
    return QDir::fromNativeSeparators(variables.value(homeVariable));
}

void setHomeFolder(QProcessEnvironment& variables, const QString& folder)
{
    variables.insert(homeVariable, QDir::toNativeSeparators(folder));
    if (isWindows)
        variables.insert("LOCALAPPDATA", QDir::toNativeSeparators(folder));
}

QProcessEnvironment minimalEnvironment(QStringList names)
{
    names << "PATH";
    if (isWindows)
        names += QString("SystemRoot SystemDrive windir ComSpec PATHEXT TEMP TMP USERNAME ProgramFiles ProgramData "
                         "PROCESSOR_ARCHITECTURE NUMBER_OF_PROCESSORS")
                     .split(u' ');
    const QProcessEnvironment system = QProcessEnvironment::systemEnvironment();
    QProcessEnvironment variables;
    for (const QString& name : std::as_const(names)) {
        if (system.contains(name))
            variables.insert(name, system.value(name));
    }
    return variables;
}

QString cleanLinuxPath(QString path)
{
    while (path.startsWith("//"))
        path.remove(0, 1);
    return QDir::cleanPath(path);
}

QString defaultPython()
{
    if (!isWindows)
        return "python3";
    // Where no Python is on the PATH, `python` is a link to the Microsoft Store.
    return QStandardPaths::findExecutable("py").isEmpty() ? "python" : "py";
}

} // namespace tw
