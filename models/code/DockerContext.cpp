#include "models/code/DockerContext.h"

#include "models/base/Platform.h"
#include "models/base/Regex.h"
#include "models/code/DockerIgnore.h"
#include "models/code/FileKinds.h"
#include "models/code/ProjectRoot.h"
#include "models/formats/TextFile.h"

#include <QDir>

namespace tw {

namespace {

bool isPlainSource(const QString& source)
{
    return source != "." && !source.contains(u'$') && !hasDockerWildcard(source);
}

QStringList sourcesOf(const DockerRecipe& recipe)
{
    QStringList sources;
    for (const DockerCopy& copy : recipe.copies)
        sources += copy.sources;
    sources.removeDuplicates();
    return sources;
}

/// Where the command's script or module stands among its words; below zero if it runs none.
qsizetype scriptPosition(const QStringList& words)
{
    for (qsizetype i = 0; i < words.size(); ++i) {
        if (words[i] == "-c" || matchesWhole("-[a-z]*c", words[i]))
            return -1;
        if (matchesWhole(R"([^-].*\.(py|sh))", words[i]))
            return i;
        if (words[i] == "-m" && i + 1 < words.size()
            && !matchesWhole(R"((torch|accelerate|deepspeed)\..*)", words[i + 1]))
            return i + 1;
    }
    return -1;
}

class ContextReader {
public:
    ContextReader(CodeFacts& facts, const Cancellation& cancelled)
        : m_facts(facts), m_docker(facts.docker), m_recipe(facts.docker.recipe), m_root(facts.root),
          m_file(facts.source.dockerfile),
          m_ignoreFile(m_root.exists(m_file + ".dockerignore") ? m_file + ".dockerignore" : ".dockerignore"),
          m_ignore(readText(m_root.filePath(m_ignoreFile))), m_cancelled(cancelled)
    {
        for (const QString& source : sourcesOf(m_recipe))
            m_patterns.insert(source, dockerPattern(source.contains(u'$') ? "." : source));
    }

    void read()
    {
        listContext();
        if (!m_facts.problem.isEmpty())
            return;
        findMissingSources();
        readCommand();
        readPipLines();
        m_facts.entries = findEntries(m_facts.root, m_facts.files, m_cancelled);
        const QString best = m_facts.entries.ranked.value(0);
        if (const QString path = best.isEmpty() ? QString() : pathsInImage(best).value(0); !path.isEmpty())
            m_docker.suggestedCommand = QStringList{path.endsWith(".py") ? "python3" : "bash", path};
    }

private:
    bool isCopied(const QString& path) const
    {
        const auto matches = [&path](const QRegularExpression& pattern) { return path.contains(pattern); };
        return std::any_of(m_patterns.begin(), m_patterns.end(), matches) && !m_ignore.ignores(path);
    }

    /// Only what is copied is uploaded, so that other changes don't cause a build.
    void listContext()
    {
        CodeSource selection{
            .path = m_facts.root, .entry = m_file, .scriptOnly = true, .exclude = m_ignore.plainPaths()};
        QStringList needed;
        for (const QString& source : m_patterns.keys()) {
            const std::optional<LeftOut::Reason> kind =
                privateKindOf(m_root.filePath(source), QFileInfo(m_root, source).isDir());
            if (!isPlainSource(source))
                selection.scriptOnly = false;
            else if (kind != LeftOut::Reason::KeyName)
                needed.append(source);
        }
        const Result<FileList> list = listFiles(m_facts.root, selection, needed, m_cancelled);
        if (!list) {
            m_facts.problem = list.error().message;
            return;
        }
        FileList& files = m_facts.files = *list;
        files.files.removeIf([this](const PackedFile& file) { return file.path != m_file && !isCopied(file.path); });
        files.emptyFolders.removeIf([this](const QString& folder) { return !isCopied(folder.chopped(1)); });
        files.leftOut.removeIf([this](const LeftOut& item) { return !isCopied(item.path); });
    }

    QString reasonMissing(const QString& source) const
    {
        const QList<PackedFile>& files = m_facts.files.files;
        const QList<LeftOut>& leftOut = m_facts.files.leftOut;
        if (std::any_of(files.begin(), files.end(),
                        [&source](const PackedFile& file) { return isWithin(file.path, source); }))
            return {};
        if (!m_root.exists(source))
            return tw::tr("%1 is not in the folder %2.").arg(excerpt(source), excerpt(m_root.dirName()));
        if (m_ignore.ignores(source))
            return tw::tr("%1 can’t be copied, because %2 lists it.").arg(excerpt(source), excerpt(m_ignoreFile));
        const auto item = std::find_if(leftOut.begin(), leftOut.end(),
                                       [&source](const LeftOut& any) { return isWithin(source, any.path); });
        return item == leftOut.end() ? QString()
                                     : tw::tr("%1 is never uploaded. %2.").arg(excerpt(source), item->describeReason());
    }

    void findMissingSources()
    {
        for (const DockerCopy& copy : m_recipe.copies) {
            for (const QString& source : copy.sources) {
                if (!isPlainSource(source))
                    continue;
                if (const QString reason = reasonMissing(source); !reason.isEmpty())
                    m_docker.missingSources.append({{m_file, copy.line}, reason});
                else if (QFileInfo(m_root, source).isDir() && !m_facts.files.emptyFolders.contains(source + u'/'))
                    m_facts.files.emptyFolders.append(source + u'/'); // All of its files may be ignored.
            }
        }
    }

    /// The last copy comes first.
    QStringList pathsInImage(const QString& file) const
    {
        QStringList paths;
        for (const DockerCopy& copy : m_recipe.copies) {
            for (const QString& source : copy.destination.isEmpty() ? QStringList() : copy.sources) {
                const auto match = m_patterns[source].match(file);
                if (!match.hasMatch())
                    continue;
                // Of a folder, the contents are copied.
                const QString inner = file.mid(match.capturedEnd());
                const bool isRenamed = inner.isEmpty() && !copy.destination.endsWith(u'/') && isPlainSource(source);
                paths.prepend(isRenamed ? copy.destination
                                        : cleanLinuxPath(copy.destination + u'/'
                                                         + (inner.isEmpty() ? file.section(u'/', -1) : inner)));
            }
        }
        return paths;
    }

    /// The file of the context that the image has at one of these paths, or else the only one that is named so.
    std::pair<QString, bool> findScript(const QStringList& targets) const
    {
        QStringList namesakes;
        for (const PackedFile& file : m_facts.files.files) {
            for (const QString& target : targets) {
                if (file.path.section(u'/', -1) != target.section(u'/', -1))
                    continue;
                const QStringList paths = pathsInImage(file.path);
                if (paths.contains(m_recipe.resolve(target)))
                    return {file.path, true};
                if ((u'/' + file.path)
                        .endsWith(u'/'
                                  + (target.startsWith(u'/') ? target.section(u'/', -1) : QDir::cleanPath(target))))
                    namesakes.append(file.path);
            }
        }
        return {namesakes.size() == 1 ? namesakes.first() : QString(), false};
    }

    /// Whether only its COPY lines put our code into the image.
    bool isLayoutKnown() const
    {
        const auto movesFiles = [](const DockerRun& run) {
            return matchesWhole(R"((?s).*\b(mv|cp|ln|git clone|tar|unzip|curl|wget|gsutil)\b.*)", run.text);
        };
        return !m_recipe.copiesFromElsewhere && sourcesOf(m_recipe).filter("$").isEmpty()
               && std::none_of(m_recipe.runs.begin(), m_recipe.runs.end(), movesFiles);
    }

    void readCommand()
    {
        const QStringList& own = m_facts.source.command;
        const bool hasEntrypoint = m_recipe.entrypoint.line > 0;
        const DockerCommand& command = hasEntrypoint ? m_recipe.entrypoint : m_recipe.cmd;
        const QStringList words = own.isEmpty() ? command.words : own;
        const qsizetype position = scriptPosition(words);
        if (position < 0)
            return;
        const bool isModule = words.value(position - 1) == "-m";
        const QString module = QString(words[position]).replace(u'.', u'/');
        const auto [entry, isInPlace] =
            findScript(isModule ? QStringList{module + ".py", module + "/__main__.py"} : QStringList{words[position]});
        // A module may have been installed, and a relative path may start in the base image's folder.
        const bool isPlaceKnown = !isModule && isLayoutKnown() && words.first() != words[position]
                                  && m_recipe.resolve(words[position]).startsWith(u'/');
        const CodePlace place{m_file, own.isEmpty() ? command.line : 0};
        const QString actual = entry.isEmpty() ? QString() : pathsInImage(entry).value(0);
        if (isPlaceKnown && !isInPlace && actual.startsWith(u'/'))
            m_docker.missingCode.append({place, tw::tr("The command runs %1, but the image has it at %2.")
                                                    .arg(excerpt(m_recipe.resolve(words[position])), excerpt(actual))});
        else if (isPlaceKnown && entry.isEmpty() && m_root.exists(words[position].section(u'/', -1)))
            m_docker.missingCode.append(
                {place,
                 tw::tr("The command runs %1, but nothing copies it into the image.").arg(excerpt(words[position]))});
        if (entry.isEmpty())
            return;

        m_docker.entry = entry;
        m_docker.program = words.first(position + 1);
        m_docker.fixedArguments = words.sliced(position + 1);
        if (own.isEmpty() && hasEntrypoint && !command.isShellForm && !m_recipe.cmd.isShellForm)
            m_docker.defaultArguments = m_recipe.cmd.words;
        m_facts.script = readScript(m_facts.root, entry, m_cancelled);
        for (const auto& [path, importPlace] : m_facts.script.importedAt.asKeyValueRange()) {
            if (isLayoutKnown() && !m_facts.files.contains(path))
                m_docker.missingCode.append(
                    {importPlace,
                     tw::tr("The code imports %1, but it does not get into the image.").arg(excerpt(path))});
        }
    }

    void readPipLines()
    {
        static const QRegularExpression install(R"(\bpip[\d.]* +install +([^&;|\n]+))");
        for (const DockerRun& run : m_recipe.runs) {
            for (const auto& match : install.globalMatch(run.text)) {
                QStringList lines = match.captured(1).remove(u'"').remove(u'\'').simplified().split(u' ');
                const qsizetype flag = std::max(lines.indexOf("-r"), lines.indexOf("--requirement"));
                if (const QString file = flag < 0 ? QString() : findScript({lines.value(flag + 1)}).first;
                    !file.isEmpty())
                    lines += readText(m_root.filePath(file)).split(u'\n');
                // Another index has builds of its own.
                const bool hasOwnIndex =
                    lines.join(u' ').contains(QRegularExpression("index-url|find-links|(^| )-[if] "));
                for (const QString& line : std::as_const(lines)) {
                    if (!hasOwnIndex || line.contains("cu1"))
                        m_docker.pipRequirements.append({line.section(" #", 0, 0).trimmed(), run.line});
                }
            }
        }
    }

    CodeFacts& m_facts;
    DockerFacts& m_docker;
    const DockerRecipe& m_recipe;
    QDir m_root;
    QString m_file;
    QString m_ignoreFile;
    DockerIgnore m_ignore;
    const Cancellation& m_cancelled;
    QHash<QString, QRegularExpression> m_patterns; ///< By source.
};

} // namespace

void readDockerContext(CodeFacts& facts, const Cancellation& cancelled)
{
    const QString& file = facts.source.dockerfile;
    const QDir root(facts.root = facts.source.path);
    if (!QFileInfo(root, file).isFile() || !isWithin(QDir::cleanPath(root.filePath(file)), root.path())
        || QDir::isAbsolutePath(file)) {
        facts.problem = tr("The folder %1 has no file %2. Choose the Dockerfile again.")
                            .arg(excerpt(root.dirName()), excerpt(file));
        return;
    }
    const Result<DockerRecipe> recipe = readFile(root.filePath(file)).and_then(decodeText).and_then(parseDockerfile);
    if (!recipe) {
        facts.problem = CodePlace{file, recipe.error().line}.describe() + ": " + recipe.error().message;
        return;
    }
    facts.docker.recipe = *recipe;
    ContextReader(facts, cancelled).read();
}

ImageBuild locateDockerfile(const QString& path)
{
    constexpr int maxLevels = 5;
    const QFileInfo file(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    const DockerRecipe recipe = parseDockerfile(readText(file.filePath())).value_or(DockerRecipe());
    QStringList clues = sourcesOf(recipe);
    clues.removeIf(std::not_fn(isPlainSource));
    // With COPY . . the only clues are the files that its commands name.
    QStringList words = recipe.entrypoint.words + recipe.cmd.words;
    for (const DockerRun& run : recipe.runs)
        words += run.text.simplified().split(u' ');
    if (const qsizetype flag = words.indexOf("-m"); flag >= 0)
        words.append(words.value(flag + 1).replace(u'.', u'/') + ".py");
    clues += words.filter(QRegularExpression(R"(^\w[\w./-]*\.(py|sh|txt|toml|ya?ml)$)"));

    QDir best = file.dir();
    qsizetype mostFound = -1;
    QDir folder = best;
    for (int level = 0; level < maxLevels; ++level) {
        const qsizetype found =
            std::count_if(clues.cbegin(), clues.cend(), [&folder](const QString& clue) { return folder.exists(clue); });
        if (found > mostFound) {
            best = folder;
            mostFound = found;
        }
        if (folder.exists(".git") || !folder.cdUp() || isBroadFolder(folder.path()))
            break;
    }
    return {.context = best.path(), .dockerfile = best.relativeFilePath(file.filePath())};
}

ImageBuild likelyDockerfile(const Job& job, const CodeFacts& project)
{
    const ImageBuild& earlier = job.wizard.build;
    if (!earlier.dockerfile.isEmpty() && (project.root.isEmpty() || isWithin(earlier.context, project.root)))
        return earlier;
    QStringList paths;
    for (const PackedFile& file : project.files.files) {
        if (isDockerfile(file.path))
            paths.append(file.path);
    }
    const auto rank = [](const QString& path) {
        return std::tuple(!path.contains("train", Qt::CaseInsensitive), path.startsWith(u'.'), path.count(u'/'),
                          path.size());
    };
    const auto best = std::min_element(paths.cbegin(), paths.cend(),
                                       [&rank](const QString& a, const QString& b) { return rank(a) < rank(b); });
    return best == paths.cend() ? ImageBuild{.dockerfile = "Dockerfile"}
                                : locateDockerfile(project.root + u'/' + *best);
}

} // namespace tw
