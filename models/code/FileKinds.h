#pragma once

#include "models/code/LeftOut.h"

#include <QFile>

#include <optional>

/// Tells what a file or folder of a project is, by its name or its first bytes.
namespace tw {

/// Version control, a virtual environment, a cache, or what is named like a key.
std::optional<LeftOut::Reason> privateKindOf(const QString& absolutePath, bool isFolder);

/// A private key, a job file with a secret, or something that Trainwright wrote. `file` is open at its start.
std::optional<LeftOut::Reason> privateContentIn(QFile& file);

bool hasDataSuffix(const QString& name);
bool isInDataFolder(const QString& path);
/// Logs, checkpoints, builds and editors' settings: what an earlier run or a tool left behind.
bool isInOutputFolder(const QString& path);

} // namespace tw
