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

/// Whether a file that holds no job is one to run: a Python script, or a shell script that starts one.
bool isTrainingScript(const QString& path);

/// A Python script with no sign of a job in it. Looking for one would trace its training loops, which takes seconds.
bool isOnlyTrainingScript(const QString& path);

/// A test, a build or task script, or one that submits jobs. `path` is relative to `root`.
bool isHelperScript(const QString& root, const QString& path);

} // namespace tw
