#pragma once

#include "models/code/Dependencies.h"
#include "models/formats/Toml.h"

/// One reader for each kind of file. Each adds to `found`, and `file` is relative to `root`.
namespace tw {

/// What pyproject.toml, setup.py or setup.cfg says of a package.
struct PackageMetadata {
    QString name;
    QString version;
    QString python;
    QStringList requirements;
    QMap<QString, QStringList> extras;
    QStringList pipOptions;
    bool needsCompiling = false;
    QStringList buildRequirements;
    QList<DependencyProblem> problems;
};

PackageMetadata readPyproject(const QString& root, const QString& file);
PackageMetadata readSetupPy(const QString& root, const QString& file);
PackageMetadata readSetupCfg(const QString& root, const QString& file);
/// A script's `# /// script` block; nothing if it has none.
std::optional<PackageMetadata> readInlineMetadata(const QString& root, const QString& file);

void readRequirementsFile(const QString& root, const QString& file, Dependencies& found);
void readCondaEnvironment(const QString& root, const QString& file, Dependencies& found);

void readUvLock(const QString& root, const QString& file, Dependencies& found);
void readPoetryLock(const QString& root, const QString& file, Dependencies& found);
void readPipfileLock(const QString& root, const QString& file, Dependencies& found);

/// A path that `file` gives, as seen from the project's root.
QString pathFromRoot(const QString& file, const QString& path);
/// Such as `git+https://host/repo@commit#subdirectory=lib`.
QString gitUrl(const QString& repository, const QString& revision, const QString& subdirectory);
/// Adds the option for an index, unless it is PyPI.
void addIndex(QStringList& pipOptions, const QString& url);
DependencyProblem unreadableList(const QString& file, const Failure& failure);

} // namespace tw
