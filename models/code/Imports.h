#pragma once

#include "models/base/Cancellation.h"

#include <QStringList>

/// Finds what a script imports and names, by reading its lines. Nothing is run.
namespace tw {

struct Import {
    QString module;    ///< Dotted; empty in `from . import x`.
    int level = 0;     ///< The number of leading dots.
    QStringList names; ///< After `from … import`. Some may be modules.
};

QList<Import> importsIn(const QString& text);

/// The quoted texts that could be relative paths, such as "conf/base.yaml".
QStringList relativePathsIn(const QString& text);

/// Whether `import module` would find something in this folder.
bool hasModule(const QString& folder, const QString& module);

struct ScriptFacts {
    QStringList localFiles; ///< The entry, and the project's scripts that it reaches.
    QStringList modules;    ///< The other top-level modules that they import.
    QStringList namedPaths; ///< The files and folders of the project that they name in quotes.
    QString framework;      ///< As `--framework` spells it, `jax`, or empty.
    bool startsOwnProcesses = false;
    bool needsTorchrun = false;     ///< It reads torchrun's variables, and never asks whether they are set.
    bool canUseSeveralGpus = false; ///< It has code for DistributedDataParallel or the like.
};

/// `entry` is a Python or shell script, relative to `root`.
ScriptFacts readScript(const QString& root, const QString& entry, const Cancellation& cancelled);

} // namespace tw
