#include "models/code/PackagePlan.h"

#include "models/base/Text.h"
#include "models/code/Entries.h"
#include "models/code/PythonFacts.h"
#include "models/code/Requirement.h"
#include "models/formats/Python.h"

#include <QDir>
#include <QRegularExpression>

namespace tw {
namespace {

/// The scripts directly in `prefix` that could train.
QStringList trainingScriptsIn(const QDir& root, const QString& prefix)
{
    constexpr qsizetype maxRead = 20;
    QStringList scripts = QDir(root.filePath(prefix)).entryList({"*.py"}, QDir::Files).mid(0, maxRead);
    scripts.removeIf(
        [&](const QString& name) { return name == "__init__.py" || isHelperScript(root.path(), prefix + name); });
    return scripts;
}

QString entryIn(const QDir& root, const QString& prefix)
{
    for (const QString name : {"task.py", "train.py", "main.py", "trainer.py", "run.py"}) {
        if (root.exists(prefix + name) && !isHelperScript(root.path(), prefix + name))
            return prefix + name;
    }
    const QStringList scripts = trainingScriptsIn(root, prefix);
    return scripts.size() == 1 ? prefix + scripts.first() : QString();
}

QString entryOfFolder(const QDir& root, PackageLayout layout)
{
    if (const QString entry = entryIn(root, {}); !entry.isEmpty() || layout == PackageLayout::Package)
        return entry;
    for (const QString prefix : {"", "src/"}) {
        for (const QString& name : QDir(root.filePath(prefix)).entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            const QString package = prefix + name + u'/';
            if (const QString entry = root.exists(package + "__init__.py") ? entryIn(root, package) : QString();
                !entry.isEmpty())
                return entry;
        }
    }
    return {};
}

PackageLayout packageLayoutOf(const QString& path)
{
    const QDir folder(path);
    if (!QFileInfo(path).isDir())
        return matchesWhole(R"((?s).*\.(tar\.gz|tgz|whl|zip))", path) ? PackageLayout::Archive : PackageLayout::Script;
    if (folder.exists("setup.py"))
        return PackageLayout::Distribution;
    if (folder.exists("__init__.py"))
        return PackageLayout::Package;
    return folder.exists("pyproject.toml") && trainingScriptsIn(folder, {}).isEmpty() ? PackageLayout::Distribution
                                                                                      : PackageLayout::Folder;
}

QString identifierFor(const QString& name, bool isImported)
{
    static const QRegularExpression others(R"(\W+)");
    const QString identifier = QString(name).replace(others, "_");
    // Python would find its own test or code module first, and setup.py is the script that installs the package.
    const bool isTaken = identifier == "setup" || (isImported && isStandardModule(identifier));
    return matchesWhole(R"([A-Za-z]\w*)", identifier) && !isTaken ? identifier : "code_" + identifier;
}

/// As setup.py's install_requires takes it; empty if it can't.
QString asInstallRequirement(const QString& line)
{
    const std::optional<Requirement> requirement = parseRequirement(line);
    if (!requirement || requirement->name.isEmpty() || !matchesWhole(R"(([\w+]+://[^$]*)?)", requirement->url))
        return {};
    return requirement->text();
}

QString pythonList(const QStringList& items)
{
    QString text = "[\n";
    for (const QString& item : items)
        text += "        " + pythonQuote(item) + ",\n";
    return text + "    ]";
}

} // namespace

QString PackagePlan::nameInArchive(const QString& path) const
{
    if (layout == PackageLayout::Script)
        return stem + ".py";
    if (layout == PackageLayout::Package)
        return stem + u'/' + path;
    // setuptools would read these in place of the setup.py that is added.
    const bool competes = layout == PackageLayout::Folder && (path == "pyproject.toml" || path == "setup.cfg");
    return competes ? QString() : path;
}

QString PackagePlan::moduleOf(const QString& script) const
{
    // A distribution installs what is under src/ without that name.
    const bool dropsSrc = layout == PackageLayout::Distribution && script.startsWith("src/") && script.count(u'/') > 1;
    return nameInArchive(script).mid(dropsSrc ? 4 : 0).chopped(3).replace(u'/', u'.');
}

PackagePlan planPackage(const QString& path)
{
    static const QRegularExpression unsafe(R"([^\w.+-]+)");
    const QFileInfo info(QDir::cleanPath(path));
    PackagePlan plan{packageLayoutOf(path)};
    const bool isImported = plan.layout == PackageLayout::Script || plan.layout == PackageLayout::Package;
    plan.stem = identifierFor(info.isDir() ? info.fileName() : info.completeBaseName(), isImported);
    plan.archiveName =
        plan.layout == PackageLayout::Archive ? info.fileName().replace(unsafe, "_") : plan.stem + ".tar.gz";
    if (info.isDir())
        plan.entry = entryOfFolder(QDir(path), plan.layout);
    else if (path.endsWith(".py"))
        plan.entry = info.fileName();
    if (!plan.entry.isEmpty())
        plan.module = plan.moduleOf(plan.entry);
    return plan;
}

QString setupScript(const PackagePlan& plan, const QStringList& names, const Dependencies& dependencies)
{
    static const QRegularExpression wildcard(R"(([*?[]))");
    QStringList data;
    for (QString name : names)
        data.append(name.replace(wildcard, R"([\1])"));
    QStringList requirements;
    for (const QString& line : dependencies.requirements)
        requirements.append(asInstallRequirement(line));
    requirements.removeAll(QString());

    // Each has a name of its own, or installing a second would remove the first. The nameless package with every file
    // as its data is the one way to install files outside a package, or in a folder with a dot in its name.
    QString script = "from setuptools import setup\n\nsetup(\n";
    script += "    name=" + pythonQuote("training-code-" + normalPackageName(plan.stem + "-0").chopped(2)) + ",\n";
    script += "    version=\"0.1\",\n    packages=[\"\"],\n";
    script += "    package_data={\"\": " + pythonList(data) + "},\n";
    script += "    install_requires=" + pythonList(requirements) + ",\n";
    if (!dependencies.python.isEmpty())
        script += "    python_requires=" + pythonQuote(dependencies.python) + ",\n";
    return script + ")\n";
}

QStringList linesThatSetupCannotInstall(const Dependencies& dependencies)
{
    QStringList lines = dependencies.requirements;
    lines.removeIf([](const QString& line) { return !asInstallRequirement(line).isEmpty(); });
    return lines + dependencies.pipOptions.filter(QRegularExpression("^(-i|-f|--.*index-url|--find-links)"));
}

} // namespace tw
