#include "models/base/Text.h"
#include "models/code/DependencyFiles.h"
#include "models/code/FileKinds.h"
#include "models/code/Requirement.h"
#include "models/formats/Json.h"
#include "models/formats/Shell.h"
#include "models/formats/TextFile.h"

#include <QSet>
#include <QUrl>
#include <QUrlQuery>

namespace tw {
namespace {

constexpr qint64 largestLockCharacters = 20'000'000;

struct LockedPackage {
    Requirement pin;
    QStringList needs; ///< The names that it needs on every platform.
};

QString bothMarkers(const QString& first, const QString& second)
{
    return first.isEmpty() || second.isEmpty() ? first + second : QString("(%1) and (%2)").arg(first, second);
}

/// A lock file lists packages for every platform, and for development too. So only what the project always needs is
/// asked for. The rest become constraints, which give pip the version should it need one of them.
void addLocked(const QList<LockedPackage>& packages, const QList<Requirement>& direct, Dependencies& found)
{
    const auto ask = [&found](Requirement pin) {
        if (pin.url.startsWith("./"))
            pin = {.url = pin.url, .marker = pin.marker};
        found.requirements.append(pin.text());
    };
    QSet<QString> asked;
    QStringList waiting;
    for (const Requirement& wanted : direct) {
        bool isLocked = false;
        for (const LockedPackage& package : packages) {
            if (package.pin.name != wanted.name)
                continue;
            isLocked = true;
            Requirement pin = package.pin;
            pin.extras = wanted.extras;
            pin.marker = pin.marker == wanted.marker ? pin.marker : bothMarkers(pin.marker, wanted.marker);
            ask(pin);
            if (pin.marker.isEmpty())
                waiting += package.needs;
        }
        // The lock is older than the project's list.
        if (!isLocked)
            ask(wanted);
        asked.insert(wanted.name);
    }
    while (!waiting.isEmpty()) {
        const QString name = waiting.takeFirst();
        if (asked.contains(name))
            continue;
        asked.insert(name);
        for (const LockedPackage& package : packages) {
            if (package.pin.name != name)
                continue;
            ask(package.pin);
            if (package.pin.marker.isEmpty())
                waiting += package.needs;
        }
    }
    for (const LockedPackage& package : packages) {
        if (!asked.contains(package.pin.name) && package.pin.url.isEmpty())
            found.constraints.append(package.pin.text());
    }
    found.requirements.removeDuplicates();
}

QString urlInUvSource(const Tree& source, const QString& file)
{
    if (source.has("git")) {
        // Such as https://host/repo?subdirectory=lib&rev=main#commit.
        const QUrl url(source["git"].text());
        return gitUrl(url.toString(QUrl::RemoveQuery | QUrl::RemoveFragment), url.fragment(),
                      QUrlQuery(url).queryItemValue("subdirectory", QUrl::FullyDecoded));
    }
    const QString path = source["path"].text() + source["directory"].text() + source["editable"].text();
    return path.isEmpty() ? source["url"].text() : "./" + pathFromRoot(file, path);
}

void addUvRegistry(const QString& registry, const QString& file, Dependencies& found)
{
    if (registry.isEmpty() || registry.contains("://"))
        return addIndex(found.pipOptions, registry);
    const QString folder = pathFromRoot(file, registry);
    found.pipOptions.append("--find-links " + shellQuote(folder));
    found.localFiles.append(folder);
}

LockedPackage fromPoetryLock(const Tree& entry, const QString& file)
{
    const Tree& source = entry["source"];
    const Tree& markers = entry["markers"];
    LockedPackage package{{.name = normalPackageName(entry["name"].text()),
                           .versions = "==" + entry["version"].text(),
                           .marker = markers.isMap() ? markers["main"].text() : markers.text()}};
    const QString type = source["type"].text();
    if (type == "git")
        package.pin.url =
            gitUrl(source["url"].text(), source["resolved_reference"].text(), source["subdirectory"].text());
    else if (type == "url")
        package.pin.url = source["url"].text();
    else if (type == "directory" || type == "file")
        package.pin.url = "./" + pathFromRoot(file, source["url"].text());
    for (const QString& name : entry["dependencies"].keys()) {
        const Tree& need = entry["dependencies"][name];
        if (!need.isList() && !need.has("markers") && !need.has("python") && !need["optional"].isTrue())
            package.needs.append(normalPackageName(name));
    }
    return package;
}

} // namespace

void readUvLock(const QString& root, const QString& file, Dependencies& found)
{
    const Result<Tree> lock = readToml(readText(root + u'/' + file, largestLockCharacters));
    if (!lock)
        return found.problems.append(unreadableList(file, lock.error()));
    QList<LockedPackage> packages;
    QList<Requirement> direct;
    bool hasProject = false;
    for (const Tree& entry : (*lock)["package"].items()) {
        const Tree& source = entry["source"];
        const bool isProject = source["editable"].text() == "." || source.has("virtual");
        hasProject = hasProject || isProject;
        const QStringList forks = entry["resolution-markers"].strings();
        LockedPackage package{{.name = entry["name"].text(),
                               .versions = "==" + entry["version"].text(),
                               .url = urlInUvSource(source, file),
                               .marker = forks.isEmpty() ? QString() : u'(' + forks.join(") or (") + u')'}};
        for (const Tree& need : entry["dependencies"].items()) {
            if (isProject)
                direct.append(
                    {.name = need["name"].text(), .extras = need["extra"].strings(), .marker = need["marker"].text()});
            else if (!need.has("marker"))
                package.needs.append(need["name"].text());
        }
        addUvRegistry(source["registry"].text(), file, found);
        if (!isProject)
            packages.append(package);
    }
    for (qsizetype i = 0; !hasProject && i < packages.size(); ++i)
        direct.append({.name = packages[i].pin.name});
    addLocked(packages, direct, found);
    if (found.python.isEmpty() && lock->has("requires-python")) {
        found.python = (*lock)["requires-python"].text();
        found.pythonFile = file;
    }
}

void readPoetryLock(const QString& root, const QString& file, Dependencies& found)
{
    const Result<Tree> lock = readToml(readText(root + u'/' + file, largestLockCharacters));
    if (!lock)
        return found.problems.append(unreadableList(file, lock.error()));
    QList<Requirement> direct;
    for (const QString& line : readPyproject(root, pathFromRoot(file, "pyproject.toml")).requirements)
        direct.append(parseRequirement(line).value_or(Requirement()));
    const bool takesAll = direct.isEmpty();

    QList<LockedPackage> packages;
    for (const Tree& entry : (*lock)["package"].items()) {
        if (entry["category"].text() == "dev" || (entry.has("groups") && !entry["groups"].strings().contains("main")))
            continue;
        packages.append(fromPoetryLock(entry, file));
        if (entry.at("source.type").text() == "legacy")
            addIndex(found.pipOptions, entry.at("source.url").text());
        if (takesAll && !entry["optional"].isTrue())
            direct.append({.name = packages.last().pin.name});
    }
    addLocked(packages, direct, found);
}

void readPipfileLock(const QString& root, const QString& file, Dependencies& found)
{
    const Result<ParsedText> lock = readJson(readText(root + u'/' + file, largestLockCharacters));
    if (!lock)
        return found.problems.append(unreadableList(file, lock.error()));
    const Tree& packages = lock->tree["default"];
    for (const QString& name : packages.keys()) {
        const Tree& entry = packages[name];
        Requirement pin{normalPackageName(name), entry["extras"].strings(),
                        QString(entry["version"].text()).remove(u'*'), entry["file"].text(), entry["markers"].text()};
        if (entry.has("git"))
            pin.url = gitUrl(entry["git"].text(), entry["ref"].text(), entry["subdirectory"].text());
        else if (const QString path = entry["path"].text() + pin.url; !path.isEmpty() && !path.contains("://"))
            pin = {.url = "./" + pathFromRoot(file, path)};
        found.requirements.append(pin.text());
    }
    for (const Tree& source : lock->tree.at("_meta.sources").items())
        addIndex(found.pipOptions, source["url"].text());
    found.preferredPython = lock->tree.at("_meta.requires.python_version").text();
}

} // namespace tw
