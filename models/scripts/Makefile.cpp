#include "models/base/Regex.h"
#include "models/scripts/Wrappers.h"

#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QSet>

namespace tw {
namespace {

class MakefileReader {
public:
    explicit MakefileReader(const NeighbourReader& readNeighbour) : m_readNeighbour(readNeighbour) {}

    ScriptPart read(const QString& text)
    {
        const QStringList lines = logicalLines(takeDefinitions(text));
        readSettings(lines, true);
        static const QRegularExpression evaluated(R"(\$[({]eval +([\w.-]+))");
        for (const auto& match : evaluated.globalMatch(text))
            m_variables.insert(match.captured(1), "$${" + match.captured(1) + u'}');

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
    /// The text with empty lines in place of each `define` block, which becomes a variable.
    QString takeDefinitions(const QString& text)
    {
        static const QRegularExpression definition(R"((?ms)^define +([\w.-]+)[ :=]*\n(.*?)\nendef)");
        static const QRegularExpression prefix(R"((?m)^[ \t]*[@+]+)");
        QString rest;
        qsizetype end = 0;
        for (const auto& match : definition.globalMatch(text)) {
            m_variables.insert(match.captured(1), match.captured(2).remove(prefix));
            rest += text.sliced(end, match.capturedStart() - end) + QString(match.captured().count(u'\n'), u'\n');
            end = match.capturedEnd();
        }
        return rest + text.sliced(end);
    }

    /// `call` is a variable's name and its arguments, with commas between them.
    QString called(const QString& call, int depth)
    {
        const QStringList parts = call.split(u',');
        const QScopedValueRollback variables(m_variables);
        for (qsizetype i = 1; i < parts.size(); ++i)
            m_variables.insert(QString::number(i), expanded(parts[i], depth + 1).replace("$", "$$"));
        m_expandedSize += m_variables.size();
        return expanded("$(" + parts.first().trimmed() + u')', depth + 1);
    }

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
            R"((?s)^([\w. -]+: *|(?:export|override) +)?([\w.-]+) *([:?+!]{0,2})= *(.*?)(?:#.*)?$)");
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
        if (match.captured(1).startsWith("override"))
            m_overridden.insert(name);
        else if (m_overridden.contains(name))
            return;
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
        // $$, a variable, a call, or the start of another function, which is read as a command.
        static const QRegularExpression reference(
            R"(\$(?:\$|(?|[({]([\w.-]+)[)}]|(\d))|\(call +((?:[^()]|\([^()]*\))*+)\)|\((?:shell )?))");
        QString result;
        qsizetype end = 0;
        for (const auto& match : reference.globalMatch(text)) {
            result += text.sliced(end, match.capturedStart() - end);
            end = match.capturedEnd();
            const QString name = match.captured(1);
            if (match.hasCaptured(2) && depth < deepest && m_expandedSize < maxExpanded) {
                result += called(match.captured(2), depth);
            } else if (name.isEmpty()) {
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
    QSet<QString> m_overridden;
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
