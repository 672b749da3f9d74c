#pragma once

#include "models/code/Dependencies.h"

/// Local code as a package that pip installs in a prebuilt image.
namespace tw {

enum class PackageLayout {
    Script,       ///< One .py file.
    Package,      ///< A folder with __init__.py, imported by its own name.
    Folder,       ///< A folder whose scripts and packages are imported by theirs.
    Distribution, ///< A folder with its own setup.py or pyproject.toml.
    Archive,      ///< Ready for pip.
};

struct PackagePlan {
    PackageLayout layout = PackageLayout::Script;
    QString stem;        ///< The archive's top folder.
    QString archiveName; ///< Its name in the bucket.
    QString entry;       ///< The script that most likely starts training; empty if none stands out.
    QString module;      ///< The same, as the service names it.

    /// Where a file goes within the top folder; empty if it is left out.
    QString nameInArchive(const QString& path) const;
    /// The name by which Python imports a script once the package is installed.
    QString moduleOf(const QString& script) const;
};

/// It looks only at the top two levels of a folder, so it is quick on any.
PackagePlan planPackage(const QString& path);

/// The setup.py for code that has none. `names` are all the other files in the archive.
QString setupScript(const PackagePlan& plan, const QStringList& names, const Dependencies& dependencies);

/// The lines and options that a setup.py has no way to say.
QStringList linesThatSetupCannotInstall(const Dependencies& dependencies);

} // namespace tw
