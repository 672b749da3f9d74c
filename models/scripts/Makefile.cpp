#include "models/base/Regex.h"
#include "models/scripts/Wrappers.h"

#include <QRegularExpression>
#include <QSet>

namespace tw {
namespace {

class MakefileReader {
public:
    explicit MakefileReader(const NeighbourReader& readNeighbour) : m_readNeighbour(readNeighbour) {}

    ScriptPart read(const QString& text)
    {
        const QStringList lines = logicalLines(text);
        readSettings(lines, true);

        // Without it, each line of a recipe has a shell of its own.
        const bool isOneShell = text.contains(".ONESHELL");
        static const QRegularExpression prefix(R"(^\t[\s@+-]*)");
        ScriptPart script;
        for (const QString& line : lines) {
            const QString recipe = line.startsWith(u'\t') ? expanded(QString(line).remove(prefix), 0) : QString();
            if (recipe.isEmpty() || recipe.startsWith(u'#'))
                script.text += QString(line.count(u'\n') + 1, u'\n');
            else
                script.text += isOneShell ? recipe + u'\n' : "( " + recipe + "\n) ; ";
        }
        for (auto it = m_variables.cbegin(); it != m_variables.cend(); ++it) {
            if (m_exportsAll || m_exported.contains(it.key()))
                script.environment.insert(it.key(), expanded(it.value(), 0));
        }
        return script;
    }

private:
    /// A line that is continued keeps its line ends.
    static QStringList logicalLines(const QString& text)
    {
        static const QRegularExpression end(R"((?<!\\)\n)");
        return text.split(end);
    }

    void readSettings(const QStringList& lines, bool followsIncludes)
    {
        // An optional target or keyword, the name, the operator and the value.
        static const QRegularExpression setting(
            R"((?s)^([\w. -]+: *|(?:export|override) +)?([\w.-]+) *([:?+!]{0,2})= *(.*?)\s*(?:#.*)?$)");
        static const QRegularExpression continuation(R"(\s*\\\n\s*)");
        QStringList conditions;
        for (const QString& whole : lines) {
            const QString line = QString(whole).replace(continuation, " ").trimmed();
            const auto match = setting.match(line);
            if (whole.startsWith(u'\t'))
                continue;
            if (matchesWhole(R"(ifn?(eq|def)\b.*)", line))
                conditions.append(line);
            else if (line == "endif" && !conditions.isEmpty())
                conditions.removeLast();
            else if (match.hasMatch())
                set(match, conditions.isEmpty() || conditions == QStringList{"ifndef " + match.captured(2)});
            else if (line == "export" || line.startsWith(".EXPORT_ALL_VARIABLES"))
                m_exportsAll = true;
            else if (line.startsWith("export "))
                exportNames(line.section(u' ', 1));
            else if (followsIncludes && m_readNeighbour && matchesWhole(R"(-?include \S+)", line))
                readSettings(logicalLines(m_readNeighbour(line.section(u' ', 1)).value_or(QString())), false);
        }
    }

    void exportNames(const QString& names)
    {
        m_exportsAll = m_exportsAll || names.contains(u'$'); // Mostly the names of an included file.
        for (const QString& name : names.split(u' '))
            m_exported.insert(name);
    }

    void set(const QRegularExpressionMatch& match, bool isCertain)
    {
        const QString name = match.captured(2);
        const QString operation = match.captured(3);
        if (match.captured(1).startsWith("export"))
            m_exported.insert(name);
        if (operation == "?" && m_variables.contains(name))
            return;

        const bool isForOneTarget = match.captured(1).contains(u':');
        if (!isCertain || operation == "!" || (isForOneTarget && m_variables.contains(name)))
            m_variables.insert(name, "$${" + name + u'}');
        else if (operation == "+" && m_variables.contains(name))
            m_variables[name] += u' ' + match.captured(4);
        else if (operation.startsWith(u':'))
            m_variables.insert(name, expanded(match.captured(4), 0).replace("$", "$$"));
        else
            m_variables.insert(name, match.captured(4));
    }

    /// What is not known is left for the shell, which makes a blank of it.
    QString expanded(const QString& text, int depth)
    {
        constexpr int deepest = 20;
        constexpr qsizetype maxExpanded = 2'000'000;
        // $$, a variable, or the start of a function, which is read as a command.
        static const QRegularExpression reference(R"(\$(?:\$|[({]([\w.-]+)[)}]|\((?:shell )?))");
        QString result;
        qsizetype end = 0;
        for (const auto& match : reference.globalMatch(text)) {
            result += text.sliced(end, match.capturedStart() - end);
            end = match.capturedEnd();
            const QString name = match.captured(1);
            if (name.isEmpty()) {
                result += match.captured() == "$$" ? "$" : "$(";
            } else if (m_variables.contains(name) && depth < deepest && m_expandedSize < maxExpanded) {
                m_expandedSize += 1 + m_variables[name].size();
                result += expanded(m_variables.value(name), depth + 1);
            } else {
                result += "${" + name + u'}';
            }
        }
        return result + text.sliced(end);
    }

    const NeighbourReader& m_readNeighbour;
    QHash<QString, QString> m_variables;
    QSet<QString> m_exported;
    bool m_exportsAll = false;
    qsizetype m_expandedSize = 0;
};

} // namespace

bool looksLikeMakefile(const QString& text)
{
    // A target, perhaps comments, and then a line that starts with a tab.
    static const QRegularExpression rule(R"((?m)^[\w./%$()-][\w./%$() -]{0,200}:(?!=)[^\n]*\n(?:#.*\n|\n|if.*\n)*+\t)");
    static const QRegularExpression otherScript(
        R"(\A#!(?!.*make)|(?m)^(?:def|class|import) |<<-?['"]?\w+['"]?.*\n\w+:)");
    return text.contains(rule) && !text.contains(otherScript);
}

ScriptPart makefileScript(const QString& text, const NeighbourReader& readNeighbour)
{
    return MakefileReader(readNeighbour).read(text);
}

} // namespace tw
