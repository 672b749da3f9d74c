#include "models/code/Dockerfile.h"

#include "models/base/Platform.h"
#include "models/base/Regex.h"
#include "models/base/Text.h"
#include "models/formats/CommandLine.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QSet>

namespace tw {

namespace {

constexpr qsizetype maxInstructions = 2'000;
constexpr qsizetype maxValueLength = 10'000;

struct Instruction {
    QString name;
    QString text;
    int line = 0;
};

/// Joins continued lines, drops comments, and adds each here-document to its instruction.
QList<Instruction> instructionsOf(const QString& text)
{
    static const QRegularExpression hereDocument(R"((?<!\S)\d?<<-?["']?([A-Za-z_]\w*))");
    const QChar escape = matchesWhole(R"((?is)(#\s*\w+\s*=[^\n]*\n)*#\s*escape\s*=\s*`.*)", text) ? u'`' : u'\\';
    const QStringList lines = text.split(u'\n');
    QList<Instruction> instructions;
    QString joined;
    int start = 0;
    for (int i = 0; i < lines.size(); ++i) {
        const QString line = lines[i].trimmed();
        if (!line.isEmpty() && !line.startsWith(u'#')) {
            start = joined.isEmpty() ? i + 1 : start;
            joined += (lines[i].front().isSpace() ? " " : "") + line.chopped(line.endsWith(escape) ? 1 : 0);
        }
        const bool goesOn = line.isEmpty() || line.startsWith(u'#') || line.endsWith(escape);
        if (joined.trimmed().isEmpty() || (goesOn && i + 1 < lines.size()))
            continue;
        const QString whole = std::exchange(joined, {}).replace(u'\t', u' ').trimmed();
        Instruction instruction{whole.section(u' ', 0, 0).toUpper(), whole.section(u' ', 1).trimmed(), start};
        for (const auto& match :
             hereDocument.globalMatch(matchesWhole("RUN|COPY|ADD", instruction.name) ? whole : QString())) {
            while (++i < lines.size() && lines[i].trimmed() != match.captured(1))
                instruction.text += instruction.name == "RUN" ? u'\n' + lines[i] : QString();
        }
        instructions.append(instruction);
    }
    return instructions;
}

std::optional<QStringList> jsonWords(const QString& text)
{
    const QJsonDocument json = QJsonDocument::fromJson(text.toUtf8());
    return json.isArray() ? std::optional(QVariant(json.array().toVariantList()).toStringList()) : std::nullopt;
}

DockerCommand commandOf(const Instruction& instruction)
{
    if (const std::optional<QStringList> words = jsonWords(instruction.text))
        return {*words, false, words->isEmpty() ? 0 : instruction.line};
    // Single quotes in the brackets are a usual slip. Docker then gives the whole line to a shell.
    const bool needsShell = !matchesWhole(R"([^$&|;<>()*?`~\[]*)", instruction.text);
    QStringList words = needsShell ? QStringList() : splitCommandLine(instruction.text).value_or(QStringList());
    if (words.value(0) == "exec")
        words.removeFirst();
    return {words.value(0).contains(u'=') ? QStringList() : words, true, instruction.line};
}

class DockerfileReader {
public:
    Result<DockerRecipe> read(const QList<Instruction>& instructions)
    {
        for (const Instruction& instruction : instructions) {
            if (!matchesWhole("ADD|ARG|CMD|COPY|ENTRYPOINT|ENV|EXPOSE|FROM|HEALTHCHECK|LABEL|MAINTAINER|ONBUILD|RUN|"
                              "SHELL|STOPSIGNAL|USER|VOLUME|WORKDIR",
                              instruction.name))
                return failure(tw::tr("“%1” is not a Docker instruction. The line before it may lack its backslash.")
                                   .arg(excerpt(instruction.name)),
                               instruction.line);
            if (instruction.name == "FROM")
                startStage(instruction);
            else if (instruction.name == "ARG" || instruction.name == "ENV")
                setVariables(instruction);
            else if (m_stages.isEmpty())
                return failure(tw::tr("A Dockerfile must start with FROM."), instruction.line);
            else
                addToStage(instruction);
        }
        if (m_stages.isEmpty())
            return failure(tw::tr("A Dockerfile must start with FROM."));
        return finalImage();
    }

private:
    struct Stage {
        QString name;
        DockerRecipe recipe;
        QMap<QString, QString> arguments;
        QSet<qsizetype> needs;
        bool setsCmd = false;
    };

    static QString expanded(const QString& text, const QMap<QString, QString>& values)
    {
        // $NAME, ${NAME} or ${NAME:-default}.
        static const QRegularExpression variable(R"(\$(?|(\w+)|\{(\w+)(?::-([^}]*))?\}))");
        QString result;
        qsizetype done = 0;
        for (const auto& match : variable.globalMatch(text)) {
            const QString value = values.value(match.captured(1));
            result += text.sliced(done, match.capturedStart() - done);
            result += !value.isEmpty() ? value : match.captured(match.hasCaptured(2) ? 2 : 0);
            done = match.capturedEnd();
        }
        return (result + text.sliced(done)).left(maxValueLength);
    }

    QStringList expandedWords(const QString& text) const
    {
        QMap<QString, QString> values = m_stages.isEmpty() ? m_globals : m_stages.last().arguments;
        if (!m_stages.isEmpty())
            values.insert(m_stages.last().recipe.variables);
        QStringList words = jsonWords(text).value_or(splitCommandLine(text).value_or(text.simplified().split(u' ')));
        for (QString& word : words)
            word = expanded(word, values);
        return words;
    }

    qsizetype stageNamed(const QString& name) const
    {
        for (qsizetype i = 0; i < m_stages.size(); ++i) {
            if (m_stages[i].name == name.toLower() || QString::number(i) == name)
                return i;
        }
        return -1;
    }

    void startStage(const Instruction& instruction)
    {
        QStringList words = expanded(instruction.text, m_globals).simplified().split(u' ');
        words.removeIf([](const QString& word) { return word.startsWith("--"); });
        Stage stage{.recipe = {.base = words.value(0), .baseLine = instruction.line}};
        if (const qsizetype parent = stageNamed(words.value(0)); parent >= 0 && !words.isEmpty())
            stage = m_stages[parent];
        stage.name = words.value(2).toLower();
        stage.setsCmd = false;
        m_stages.append(stage);
    }

    void setVariables(const Instruction& instruction)
    {
        QStringList words = expandedWords(instruction.text);
        const bool isArgument = instruction.name == "ARG";
        if (!isArgument && !words.value(0).contains(u'='))
            words = QStringList{words.value(0) + u'=' + words.mid(1).join(u' ')};
        QMap<QString, QString>& values = m_stages.isEmpty() ? m_globals
                                         : isArgument       ? m_stages.last().arguments
                                                            : m_stages.last().recipe.variables;
        for (const QString& word : std::as_const(words)) {
            const QString name = word.section(u'=', 0, 0);
            values.insert(name, word.contains(u'=') ? word.section(u'=', 1) : m_globals.value(name));
        }
    }

    void addToStage(const Instruction& instruction)
    {
        Stage& stage = m_stages.last();
        DockerRecipe& recipe = stage.recipe;
        if (instruction.name == "WORKDIR") {
            recipe.workdir = recipe.resolve(expandedWords(instruction.text).join(u' '));
        } else if (instruction.name == "CMD") {
            recipe.cmd = commandOf(instruction);
            stage.setsCmd = true;
        } else if (instruction.name == "ENTRYPOINT") {
            recipe.entrypoint = commandOf(instruction);
            if (!stage.setsCmd)
                recipe.cmd = {};
        } else if (instruction.name == "RUN") {
            addRun(instruction);
        } else if (instruction.name == "COPY" || instruction.name == "ADD") {
            addCopy(instruction);
        }
    }

    void addRun(const Instruction& instruction)
    {
        static const QRegularExpression mount(R"(--mount=(\S+))");
        Stage& stage = m_stages.last();
        stage.recipe.runs.append({expanded(instruction.text, stage.arguments), instruction.line});
        for (const auto& match : mount.globalMatch(instruction.text)) {
            QMap<QString, QString> options;
            for (const QString& option : expandedWords(match.captured(1)).value(0).split(u','))
                options.insert(option.section(u'=', 0, 0), option.section(u'=', 1));
            if (options.contains("from"))
                stage.needs.insert(stageNamed(options["from"]));
            else if (options.value("type", "bind") == "bind")
                stage.recipe.copies.append(
                    {{withinContext(options.value("source", options.value("src")))}, {}, instruction.line});
        }
    }

    static QString withinContext(const QString& path)
    {
        // Docker drops what would lead out of the context.
        static const QRegularExpression leadingOut(R"(^(/\.\.(?=/|$))*/?)");
        const QString inner = cleanLinuxPath(u'/' + path).remove(leadingOut);
        return inner.isEmpty() ? "." : inner;
    }

    void addCopy(const Instruction& instruction)
    {
        Stage& stage = m_stages.last();
        QString text = instruction.text;
        bool keepsLayout = true;
        for (; text.startsWith("--"); text = text.section(u' ', 1).trimmed()) {
            const QString flag = expandedWords(text.section(u' ', 0, 0)).value(0);
            keepsLayout = keepsLayout && !flag.startsWith("--parents");
            if (flag.startsWith("--from=")) {
                stage.needs.insert(stageNamed(flag.section(u'=', 1)));
                stage.recipe.copiesFromElsewhere = true;
                return;
            }
        }
        QStringList words = expandedWords(text);
        if (words.size() < 2)
            return;
        const QString target = words.takeLast();
        DockerCopy copy{.destination = stage.recipe.resolve(target), .line = instruction.line};
        if (words.size() > 1 || matchesWhole(R"((?s)(.*/)?\.{0,2})", target)
            || copy.destination == stage.recipe.workdir)
            copy.destination += copy.destination.endsWith(u'/') ? "" : "/";
        for (const QString& word : std::as_const(words)) {
            const bool isElsewhere = matchesWhole(R"((?s)(\w+://|git@|<<).*)", word);
            const bool isUnpacked = instruction.name == "ADD" && matchesWhole(R"((?s).*\.(tar(\.\w+)?|t[gx]z))", word);
            stage.recipe.copiesFromElsewhere =
                stage.recipe.copiesFromElsewhere || isElsewhere || isUnpacked || !keepsLayout;
            if (!isElsewhere)
                copy.sources.append(withinContext(word));
        }
        stage.recipe.copies.append(copy);
    }

    DockerRecipe finalImage() const
    {
        DockerRecipe recipe = m_stages.last().recipe;
        QSet<qsizetype> needed = m_stages.last().needs;
        QSet<int> lines;
        for (const DockerCopy& copy : std::as_const(recipe.copies))
            lines.insert(copy.line);
        // A stage can need only earlier ones.
        for (qsizetype i = m_stages.size() - 2; i >= 0; --i) {
            if (!needed.contains(i))
                continue;
            needed += m_stages[i].needs;
            for (const DockerCopy& copy : m_stages[i].recipe.copies) {
                if (!lines.contains(copy.line))
                    recipe.copies.append({copy.sources, {}, copy.line});
            }
            for (const DockerCopy& copy : m_stages[i].recipe.copies)
                lines.insert(copy.line);
        }
        return recipe;
    }

    QMap<QString, QString> m_globals;
    QList<Stage> m_stages;
};

} // namespace

QString DockerRecipe::resolve(const QString& path) const
{
    return cleanLinuxPath(path.startsWith(u'/') || workdir.isEmpty() ? path : workdir + u'/' + path)
        .left(maxValueLength);
}

Result<DockerRecipe> parseDockerfile(const QString& text)
{
    const QList<Instruction> instructions = instructionsOf(text);
    if (instructions.size() > maxInstructions)
        return failure(tr("It has more than %1 instructions.").arg(formatNumber(maxInstructions)));
    return DockerfileReader().read(instructions);
}

bool isDockerfile(const QString& path)
{
    return matchesWhole(
        R"((?i)(?!.*\.(dockerignore|md|py|sh|ya?ml|json|ipynb)$)(.*[._-])?(docker|container)file([._-].*)?)",
        path.section(u'/', -1));
}

} // namespace tw
