#include "models/code/ProjectRoot.h"

#include "models/base/Text.h"
#include "models/code/FileKinds.h"
#include "models/code/FileList.h"
#include "models/code/Program.h"
#include "models/code/PythonFacts.h"
#include "models/formats/TextFile.h"
#include "models/scripts/OutlineReader.h"

#include <QDir>
#include <QStandardPaths>

namespace tw {
namespace {

constexpr qsizetype maxLevelsUp = 6;

bool marksProject(const QDir& folder)
{
    if (folder.exists(".git"))
        return true;
    const QStringList markers{".project-root", "pyproject.toml", "setup.py", "requirements*.txt",
                              "uv.lock",       "poetry.lock",    "Pipfile*", "environment.y*ml"};
    return !folder.exists("__init__.py") && !folder.entryList(markers, QDir::Files | QDir::Hidden).isEmpty();
}

/// The script's folder and those above it, as far as its repository's top, and never a broad one.
QList<QDir> possibleRoots(QDir folder)
{
    QList<QDir> folders;
    while (folders.size() < maxLevelsUp && !isBroadFolder(folder.path())) {
        folders.append(folder);
        if (folder.exists(".git") || !folder.cdUp())
            break;
    }
    return folders;
}

/// How many folders up the root must be for the script's imports to work.
qsizetype levelsForImports(const QList<QDir>& folders, const PythonOutline& outline)
{
    qsizetype levels = 0;
    while (levels + 1 < folders.size() && folders[levels].exists("__init__.py")
           && folders[levels + 1].exists("__init__.py"))
        ++levels;
    for (const Import& import : outline.imports) {
        if (import.level > 0) {
            levels = std::max<qsizetype>(levels, import.level - 1);
            continue;
        }
        const QString top = import.module.section(u'.', 0, 0);
        for (qsizetype i = 0; i < folders.size() && !isStandardModule(top); ++i) {
            const bool isThisPackage = folders[i].dirName() == top && folders[i].exists("__init__.py");
            if (isThisPackage || hasModule(folders[i].path(), import.module)
                || hasModule(folders[i].filePath("src"), import.module)) {
                levels = std::max(levels, i);
                break;
            }
            if (marksProject(folders[i]))
                break;
        }
    }
    return std::min(levels, folders.size() - 1);
}

/// Whether the script names a file that is found from the first folder, and not from the second.
bool namesFileOnlyIn(const QDir& first, const QDir& second, const QStringList& paths)
{
    return std::any_of(paths.begin(), paths.end(),
                       [&](const QString& path) { return first.exists(path) && !second.exists(path); });
}

qsizetype levelsToRoot(const QList<QDir>& folders, const QString& text)
{
    const PythonOutline outline = outlineOf(text).value_or(PythonOutline());
    const qsizetype needed = levelsForImports(folders, outline);
    const QStringList paths = relativePathsIn(outline);
    const auto marked = std::find_if(folders.begin() + needed, folders.end(), marksProject);
    if (marked != folders.end()) {
        // One example among many in a repository is run from its own folder.
        const bool standsAlone = needed == 0 && !folders[0].exists("__init__.py") && !text.contains("__file__")
                                 && namesFileOnlyIn(folders[0], *marked, paths)
                                 && !namesFileOnlyIn(*marked, folders[0], paths);
        return standsAlone ? 0 : marked - folders.begin();
    }
    qsizetype levels = needed;
    if (levels + 1 < folders.size() && folders[levels].exists("__init__.py") && folders[levels + 1].dirName() == "src")
        ++levels;
    if (levels + 1 < folders.size()
        && (matchesWhole("src|scripts?|bin|tools", folders[levels].dirName())
            || namesFileOnlyIn(folders[levels + 1], folders[levels], paths)))
        ++levels;
    return levels;
}

} // namespace

bool isBroadFolder(const QString& folder)
{
    const QString path = QFileInfo(folder).canonicalFilePath();
    QStringList broad{QDir::homePath(), QDir::tempPath(), "/tmp"};
    for (const auto location :
         {QStandardPaths::DesktopLocation, QStandardPaths::DownloadLocation, QStandardPaths::DocumentsLocation})
        broad.append(QStandardPaths::writableLocation(location));
    return matchesWhole(R"((?s).*/(Desktop|Downloads|Documents)|(\w:)?/(home|Users)/[^/]+|\w:/)", path)
           || std::any_of(broad.begin(), broad.end(), [&path](const QString& other) {
                  return isWithin(QFileInfo(other).canonicalFilePath(), path);
              });
}

LocalProject projectAround(const QString& path)
{
    const QFileInfo chosen(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (!chosen.isFile())
        return {.folder = chosen.filePath()};
    const QList<QDir> folders = possibleRoots(chosen.dir());
    if (folders.isEmpty())
        return {.folder = chosen.path(), .entry = chosen.fileName(), .scriptOnly = true};
    const QDir root = folders[levelsToRoot(folders, readText(chosen.filePath()))];
    return {.folder = root.path(), .entry = root.relativeFilePath(chosen.filePath())};
}

} // namespace tw
