#pragma once

#include "models/code/FileList.h"

namespace tw {

/// The scripts that a project could be started with.
struct Entries {
    QStringList ranked; ///< Likeliest first.
    bool isSure = false;

    QString best() const { return isSure ? ranked.first() : QString(); }
};

Entries findEntries(const QString& root, const FileList& list, const Cancellation& cancelled);

/// A test, a build or task script, or one that submits jobs. `path` is relative to `root`.
bool isHelperScript(const QString& root, const QString& path);

} // namespace tw
