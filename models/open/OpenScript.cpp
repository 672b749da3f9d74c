#include "models/open/OpenScript.h"

#include "models/formats/SourceText.h"
#include "models/formats/TextFile.h"
#include "models/open/OpenTree.h"
#include "models/scripts/PythonReader.h"
#include "models/scripts/ShellReader.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace tw {
namespace {

/// Finds a command's `--config` in the script itself, on the same page, or in the script's folder, and nowhere else.
class ConfigFinder {
public:
    ConfigFinder(const ShellReading::Command& command, QStringList neighbours, QString folder,
                 const ServiceRegistry& registry)
        : m_files(command.files), m_neighbours(std::move(neighbours)), m_folder(std::move(folder)), m_registry(registry)
    {
    }

    Tree load(const ShellWord& name)
    {
        QString plain = QString(name.text).replace(u'\\', u'/');
        plain.remove(0, plain.startsWith("./") ? 2 : 0);
        if (const auto written = m_files.constFind(plain == "/dev/stdin" ? "-" : plain); written != m_files.cend())
            return treeOf(readStructured(QString(std::max(0, written->line - 1), u'\n') + written->text));
        if (const QString path = pathBeside(plain); !path.isEmpty())
            return fromFile(path, name.line);
        for (const QString& block : std::as_const(m_neighbours)) {
            if (const Result<ParsedText> parsed = readSource(block.toUtf8());
                parsed && serviceFor(parsed->tree, m_registry))
                return treeOf(parsed);
        }
        findings.append(
            {.rule = "config-missing",
             .severity = Severity::Todo,
             .message = tw::tr("The command’s config, %1, is not beside it, so this is only a part of the job. "
                               "Put the two files in one folder and open the script.")
                            .arg(excerpt(name.text)),
             .line = name.line});
        return {};
    }

    QList<Finding> findings;
    QStringList filesRead;

private:
    Tree treeOf(const Result<ParsedText>& parsed)
    {
        if (!parsed)
            throw Failure(parsed.error());
        findings += parsed->findings;
        return parsed->tree;
    }

    /// Scripts often name the file from another folder, as `$DIR/config.yaml`, so its bare name is tried too.
    QString pathBeside(const QString& name) const
    {
        const QString root = QDir(m_folder).canonicalPath();
        for (const QString& candidate : {name, name.section(u'/', -1)}) {
            const QFileInfo file(QDir(m_folder).filePath(candidate));
            if (!m_folder.isEmpty() && file.isFile()
                && file.canonicalFilePath().startsWith(root.endsWith(u'/') ? root : root + u'/'))
                return file.filePath();
        }
        return {};
    }

    /// Its lines are not the script's, so all of it stands at the flag.
    Tree fromFile(const QString& path, int line)
    {
        const QString name = excerpt(QDir(m_folder).relativeFilePath(path));
        const Result<ParsedText> parsed = readFile(path).and_then(readSource);
        if (!parsed)
            throw Failure{describeFailure(name, parsed.error()), line, parsed.error().isOverLimit};
        findings.append({.rule = "config-read",
                         .severity = Severity::Note,
                         .message = tw::tr("The rest of the job is read from %1.").arg(name),
                         .line = line});
        for (Finding finding : parsed->findings) {
            finding.message = describeFailure(name, {finding.message, std::exchange(finding.line, line)});
            findings.append(finding);
        }
        filesRead.append(path);
        Tree tree = parsed->tree;
        tree.setLines(line);
        return tree;
    }

    QMap<QString, ShellWord> m_files;
    QStringList m_neighbours;
    QString m_folder;
    const ServiceRegistry& m_registry;
};

void addCommandParts(OpenedJob& opened, const CommandReading& reading, const QString& folder)
{
    Job& job = opened.job;
    if (!reading.project.isEmpty())
        job.run.project = reading.project;
    if (!reading.region.isEmpty())
        job.run.region = reading.region;
    for (const QString& path : reading.localCode) {
        const bool isThere = !folder.isEmpty() && QDir(folder).exists(path);
        job.wizard.localCode.append(isThere ? QDir::cleanPath(QDir(folder).absoluteFilePath(path)) : path);
        job.code.kind = CodeKind::Python;
    }
    opened.findings = reading.findings + opened.findings;
}

/// A vendor's program that the text names outside a comment; empty if there is none.
QString programMentionedIn(const QString& text, const ServiceRegistry& registry)
{
    for (const Service* service : registry.services()) {
        QString program = service->importedProgram();
        if (!program.isEmpty() && text.contains(program)
            && text.contains(QRegularExpression(R"((?m)^(?![ \t]*#).*)" + program)))
            return program;
    }
    return {};
}

qsizetype nodesIn(const Tree& tree)
{
    qsizetype nodes = 1;
    for (const Tree& item : tree.items())
        nodes += nodesIn(item);
    return nodes;
}

/// From a variable or a keyword argument with one of the usual names.
QString settingNamed(const char* names, const PythonReading& reading)
{
    QMap<int, QString> byLine;
    for (auto it = reading.variables.begin(); it != reading.variables.end(); ++it) {
        if (matchesWhole(names, it.key()) && it->kind() == Tree::Kind::String)
            byLine.insert(it->line, it->text());
    }
    for (const Tree& call : reading.calls) {
        for (const QString& key : call.keys()) {
            if (matchesWhole(names, key) && call[key].kind() == Tree::Kind::String)
                return call[key].text();
        }
    }
    return byLine.isEmpty() ? QString() : byLine.last();
}

} // namespace

std::optional<Result<OpenedJob>> openCommand(const QString& text, const QStringList& neighbours, const QString& folder,
                                             const ServiceRegistry& registry)
{
    const QString program = programMentionedIn(text, registry);
    if (program.isEmpty())
        return std::nullopt;
    const Result<ShellReading> script = readShell(text, program);
    if (!script)
        return tl::make_unexpected(script.error());
    std::optional<Result<OpenedJob>> first;
    try {
        for (const ShellReading::Command& command : script->commands) {
            ConfigFinder configs(command, neighbours, folder, registry);
            for (const Service* service : registry.services()) {
                const auto reading = service->readCommand(
                    command.words, [&](const ShellWord& name) { return first ? Tree() : configs.load(name); });
                if (reading && first) {
                    (*first)->findings.append(
                        {.rule = "unread-flag",
                         .severity = Severity::Warning,
                         .message = tr("Another job is submitted here; only the first is opened."),
                         .line = command.words.first().line});
                } else if (reading) {
                    first = openTree(reading->request, *service, script->blanks);
                    if (!*first)
                        return first;
                    addCommandParts(**first, *reading, folder);
                    (*first)->findings = script->findings + configs.findings + (*first)->findings;
                    (*first)->origin = Origin::Script;
                    (*first)->otherFiles = configs.filesRead;
                }
            }
        }
    } catch (const Failure& refusal) {
        return tl::make_unexpected(refusal);
    }
    return first;
}

std::optional<Result<OpenedJob>> openPython(const QString& text, const ServiceRegistry& registry)
{
    const Result<PythonReading> reading = readPython(text);
    if (!reading)
        return tl::make_unexpected(reading.error());
    std::vector<Tree> candidates = reading->collections;
    for (const Tree& call : reading->calls) {
        for (const Service* service : registry.services())
            candidates.push_back(service->readCall(call));
    }
    // A job is often built from smaller dicts that look like jobs too, so the largest is the one.
    const Tree* best = nullptr;
    qsizetype bestSize = 0;
    for (const Tree& candidate : candidates) {
        if (const qsizetype size = nodesIn(candidate); size > bestSize && serviceFor(candidate, registry)) {
            best = &candidate;
            bestSize = size;
        }
    }
    if (!best)
        return std::nullopt;
    Result<OpenedJob> opened = openTree(*best, *serviceFor(*best, registry), reading->blanks);
    if (!opened)
        return opened;
    RunSettings& run = opened->job.run;
    if (run.project.isEmpty())
        run.project = settingNamed("(?i)project(_id)?", *reading);
    if (run.region.isEmpty())
        run.region = settingNamed("(?i)region|location", *reading);
    opened->findings = reading->findings + opened->findings;
    if (!reading->calls.empty())
        opened->findings.append(
            {.rule = "config-read",
             .severity = Severity::Note,
             .message = tr("The job is read from the dict here; what the script’s calls would add to it is not."),
             .line = best->line});
    opened->origin = Origin::Script;
    return opened;
}

} // namespace tw
