#include "models/workflow/LocalCode.h"

#include "models/formats/Python.h"
#include "models/job/Text.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace tw {
namespace {

/// An exported command names these always, and the rest where they are found when it is exported.
QStringList commonPrivateNames()
{
    return {".git",           ".venv",
            "__pycache__",    ".env",
            ".env.*",         "*.pem",
            "*.key",          "*.p12",
            "id_rsa*",        "*credentials*.json",
            "*[-_.]key.json", "*service?account*.json"};
}

QRegularExpression namePattern(const QStringList& wildcards, QRegularExpression::PatternOptions options = {})
{
    QStringList patterns;
    for (const QString& wildcard : wildcards)
        patterns.append(QRegularExpression::wildcardToRegularExpression(wildcard));
    return QRegularExpression(patterns.join(u'|'), options);
}

/// Three to a line.
QStringList excludeFlags(const QStringList& leftOut)
{
    static const QRegularExpression common = namePattern(commonPrivateNames());
    static const QRegularExpression wildcard(R"(([*?[\\]))");
    QStringList patterns = commonPrivateNames();
    for (QString path : leftOut) {
        if (!common.match(path.section(u'/', -1)).hasMatch())
            patterns.append("./" + path.replace(wildcard, R"(\\1)"));
    }
    QStringList lines;
    for (qsizetype i = 0; i < patterns.size(); ++i)
        lines.append((i % 3 == 0 ? QString() : lines.takeLast() + u' ') + shellFlag("exclude", patterns[i]));
    return lines;
}

CodeLayout layoutOf(const QString& path)
{
    const QDir folder(path);
    if (!QFileInfo(path).isDir())
        return matchesWhole(R"((?s).*\.(tar\.gz|tgz|whl|zip))", path) ? CodeLayout::Archive : CodeLayout::Script;
    if (folder.exists("setup.py")
        || (folder.exists("pyproject.toml") && !folder.exists("__init__.py") && folder.entryList({"*.py"}).isEmpty()))
        return CodeLayout::Distribution;
    return folder.exists("__init__.py") ? CodeLayout::Package : CodeLayout::Project;
}

QString identifierFor(const QString& name)
{
    static const QRegularExpression others(R"(\W+)");
    QString identifier = QString(name).replace(others, "_");
    // A script called setup.py would collide with the one that installs it.
    return matchesWhole(R"((?!setup$)[A-Za-z]\w*)", identifier) ? identifier : "code_" + identifier;
}

QString stemOf(const QString& path)
{
    const QFileInfo info(QDir::cleanPath(path));
    return identifierFor(info.isDir() ? info.fileName() : info.completeBaseName());
}

QString archiveNameOf(const QString& path)
{
    static const QRegularExpression others(R"([^\w.+-]+)");
    return layoutOf(path) == CodeLayout::Archive ? QFileInfo(path).fileName().replace(others, "_")
                                                 : stemOf(path) + ".tar.gz";
}

QString entryModuleIn(const QDir& folder)
{
    for (const QString name : {"task", "train", "main", "trainer", "run"}) {
        if (folder.exists(name + ".py"))
            return name;
    }
    QStringList scripts = folder.entryList({"*.py"}, QDir::Files);
    scripts.removeIf([](const QString& name) { return name == "setup.py" || name == "__init__.py"; });
    return scripts.size() == 1 ? scripts.first().chopped(3) : QString();
}

QStringList setupScript(const QString& stem, CodeLayout layout, const QString& requirements)
{
    QStringList lines{"from pathlib import Path", "from setuptools import find_namespace_packages, setup",
                      R"(setup(name="training-code", version="0.1",)"};
    if (layout == CodeLayout::Script)
        lines = {"from setuptools import setup",
                 QString(R"(setup(name="training-code", version="0.1", py_modules=[%1],)").arg(pythonQuote(stem))};
    else
        lines << R"(  packages=find_namespace_packages(), package_data={"": ["*"]},)"
              << R"(  py_modules=[p.stem for p in Path().glob("*.py") if p.stem not in ["setup"]],)";
    if (!requirements.isEmpty())
        lines
            << QString(
                   R"(  install_requires=[line for line in open(%1).read().splitlines() if not line.startswith("-")],)")
                   .arg(pythonQuote(requirements));
    lines.last().back() = u')';
    return lines;
}

QList<ShellCommand> packCommands(const Upload& upload, const QString& archive)
{
    const QString& path = upload.path;
    const auto [layout, stem, inside, requirements, setup] = planArchive(path);
    const QString root = scratchFolder + u'/' + stem;
    QList<ShellCommand> commands{{{"mkdir -p " + root + u'/' + inside}}};
    if (layout == CodeLayout::Script) {
        commands.append({{QString("cp -- %1 %2/%3.py").arg(shellQuote(path), root, stem)}});
        if (!requirements.isEmpty())
            commands.append({{QString("cp -- %1 %2/").arg(shellQuote(requirements), root)}});
    } else {
        commands.append({QStringList{QString("tar -C %1 -cf %2.tar").arg(shellQuote(path), root)}
                         + excludeFlags(upload.leftOut) + QStringList{"."}});
        commands.append({{QString("tar -C %1/%2 -xf %1.tar").arg(root, inside)}});
    }
    if (!setup.isEmpty()) {
        QStringList words{R"(printf '%s\n')"};
        for (const QString& line : setup)
            words.append(shellQuote(line));
        commands.append({words << "> " + root + "/setup.py"});
    }
    commands.append({{QString("tar -C %1 -czf %2 %3").arg(scratchFolder, archive, stem)}});
    return commands;
}

} // namespace

QString suggestModule(const QString& path)
{
    if (path.isEmpty())
        return {};
    const CodeLayout layout = layoutOf(path);
    if (layout == CodeLayout::Script)
        return path.endsWith(".py") ? stemOf(path) : QString();
    if (layout == CodeLayout::Archive)
        return {};
    const QDir folder(path);
    if (const QString entry = entryModuleIn(folder); !entry.isEmpty())
        return layout == CodeLayout::Package ? stemOf(path) + u'.' + entry : entry;
    for (const QString& name : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const QDir package(folder.filePath(name));
        if (layout != CodeLayout::Package && package.exists("__init__.py") && !entryModuleIn(package).isEmpty())
            return name + u'.' + entryModuleIn(package);
    }
    return {};
}

ArchivePlan planArchive(const QString& path)
{
    ArchivePlan plan{layoutOf(path), stemOf(path)};
    if (plan.layout == CodeLayout::Package)
        plan.inside = plan.stem + u'/';
    const QDir source = plan.layout == CodeLayout::Script ? QFileInfo(path).dir() : QDir(path);
    const QFileInfo requirements(source.filePath("requirements.txt"));
    // A link out of the folder is not packed.
    if (requirements.isFile() && requirements.canonicalFilePath().startsWith(source.canonicalPath() + u'/'))
        plan.requirements = requirements.filePath();
    if (plan.layout < CodeLayout::Distribution)
        plan.setupScript = setupScript(plan.stem, plan.layout,
                                       plan.requirements.isEmpty() ? QString() : plan.inside + "requirements.txt");
    return plan;
}

bool hasPrivateName(const QString& name)
{
    static const QRegularExpression names = namePattern(
        commonPrivateNames()
            + QString(".hg .svn .tox .cache .mypy_cache .ipynb_checkpoints .ssh .gnupg .aws .azure .config .docker "
                      ".kube .kaggle .huggingface .tccli .tencentcloud .netrc .npmrc .pypirc .pgpass .boto "
                      ".git-credentials .envrc *.env *.pfx id_dsa* id_ecdsa* id_ed25519* key.json kaggle.json "
                      "*serviceaccount*.json")
                  .split(u' '),
        QRegularExpression::CaseInsensitiveOption);
    return names.match(name).hasMatch();
}

Job sendable(Job job, const Offer& offer)
{
    if (!offer.has(FieldId::LocalCode))
        job.wizard.localCode.clear();
    return job;
}

QStringList localCodeInUse(const Job& job)
{
    QStringList paths = job.code.kind == CodeKind::Python ? job.wizard.localCode : QStringList();
    paths.removeAll(QString());
    return paths;
}

QList<Upload> plannedUploads(const Job& job)
{
    QList<Upload> uploads;
    if (job.run.outputFolder.isEmpty())
        return uploads;
    const QString folder = job.run.outputFolder + (job.run.outputFolder.endsWith(u'/') ? "code/" : "/code/");
    for (const QString& path : localCodeInUse(job)) {
        // Code that can't be read has no hash, and its place in the list keeps it apart.
        const auto [hash, leftOut] = job.wizard.codeHashes.value(path);
        uploads.append(
            {path, folder + (hash.isEmpty() ? QString::number(uploads.size() + 1) : hash) + u'/' + archiveNameOf(path),
             leftOut});
    }
    return uploads;
}

QList<ShellCommand> uploadCommands(const QList<Upload>& uploads)
{
    QList<ShellCommand> commands;
    for (const Upload& upload : uploads) {
        const CodeLayout layout = layoutOf(upload.path);
        const QString archive = scratchFolder + u'/' + archiveNameOf(upload.path);
        if (layout
            == CodeLayout::Archive) // By way of the scratch folder, since gcloud reads [ and * in a path as wildcards.
            commands.append({{QString("cp -- %1 %2").arg(shellQuote(upload.path), archive)}});
        else
            commands += packCommands(upload, archive);
        commands.append({{QString("gcloud storage cp %1 %2").arg(archive, shellQuote(upload.archive))}});
    }
    return commands;
}

} // namespace tw
