#pragma once

#include "models/formats/Shell.h"
#include "models/job/Job.h"

namespace tw {

/// The module that most likely starts training in a script or folder; empty if none stands out.
QString suggestModule(const QString& path);

struct Upload {
    QString path;
    QString archive; ///< gs://…
};

/// Where each piece of local code goes. Empty while there is no output folder to hold it.
QList<Upload> plannedUploads(const Job& job);

/// Commands that pack the code as pip installs it, and copy it to Cloud Storage. They use the scratch folder.
QList<ShellCommand> uploadCommands(const QList<Upload>& uploads);

} // namespace tw
