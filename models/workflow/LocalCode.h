#pragma once

#include "models/formats/Shell.h"
#include "models/job/Job.h"
#include "models/job/Offer.h"

namespace tw {

/// The module that most likely starts training in a script or folder; empty if none stands out.
QString suggestModule(const QString& path);

enum class CodeLayout {
    Script,       ///< One .py file.
    Package,      ///< A folder with __init__.py, imported by its own name.
    Project,      ///< A folder whose scripts and packages are imported by theirs.
    Distribution, ///< A folder with its own setup.py or pyproject.toml.
    Archive,      ///< Ready for pip.
};

/// How a script or folder becomes an archive that pip installs.
struct ArchivePlan {
    CodeLayout layout;
    QString stem;            ///< The archive's top folder.
    QString inside;          ///< Where a folder's files go within that; empty, or ending in a slash.
    QString requirements;    ///< The path of its requirements.txt, if it has one.
    QStringList setupScript; ///< The lines of the setup.py to add, if it needs one.
};

ArchivePlan planArchive(const QString& path);

/// Whether a file or folder of this name is left out of an archive: keys, tools' settings, version control, caches.
bool hasPrivateName(const QString& name);

/// The scripts and folders that the job runs; none for a container.
QStringList localCodeInUse(const Job& job);
/// The job less its local code, if the service takes none.
Job sendable(Job job, const Offer& offer);

struct Upload {
    QString path;
    QString archive; ///< gs://…
    QStringList leftOut;
};

/// Where each piece of local code goes. Empty while there is no output folder to hold it.
QList<Upload> plannedUploads(const Job& job);

/// Commands that pack the code as pip installs it, and copy it to Cloud Storage. They use the scratch folder.
QList<ShellCommand> uploadCommands(const QList<Upload>& uploads);

} // namespace tw
