#pragma once

#include <QStringList>

/// What `resources/python.json` knows of Python and its packages.
namespace tw {

bool isStandardModule(const QString& name);

/// The id of the framework that these top-level modules point to, such as `pytorch` or `jax`; empty if none.
QString frameworkOfModules(const QStringList& modules);

/// Something of the system's that a package needs and a slim image lacks.
struct SystemNeed {
    QString program; ///< The launcher looks for this or for the library before it installs anything.
    QString library;
    QStringList aptPackages;
};

QList<SystemNeed> systemNeeds(const QStringList& requirements, bool compiles);

/// The Pythons for which the pinned versions among `requirements` have wheels, such as `<3.12`.
QString pythonsWithWheels(const QStringList& requirements);

/// The name by which pip knows the package that has this module.
QString packageOfModule(const QString& module);

/// Less those that are no Python packages, such as cudatoolkit.
QStringList pipNamesOfCondaPackages(const QStringList& names);

} // namespace tw
