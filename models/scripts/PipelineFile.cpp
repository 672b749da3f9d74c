#include "models/base/Regex.h"
#include "models/formats/Shell.h"
#include "models/scripts/Wrappers.h"

#include <QRegularExpression>
#include <QSet>

namespace tw {
namespace {

using StepVariables = QHash<QString, QString>;

class PipelineReader {
public:
    QList<ScriptPart> read(const Tree& tree)
    {
        // YAML 1.1 reads the key `on` as true.
        for (const Tree& triggers : {tree["on"], tree["true"]}) {
            for (const Tree& trigger : triggers.items()) {
                for (const QString& name : trigger["inputs"].keys()) {
                    if (const Tree& fallback = trigger["inputs"][name]["default"]; fallback.isScalar())
                        m_inputs.insert(name, fallback.text());
                }
            }
        }
        for (const QString& name : tree["substitutions"].keys())
            m_substitutions.insert(name, tree["substitutions"][name].text());
        visit(tree, {});
        return m_steps;
    }

private:
    void visit(const Tree& node, StepVariables variables)
    {
        for (const Tree& settings : {node["env"], node["variables"]}) {
            for (qsizetype i = 0; i < settings.size(); ++i) {
                const QString value = withExpressions(settings.items()[size_t(i)].text(), variables);
                if (settings.isMap())
                    variables.insert(settings.keys()[i], value);
                else
                    variables.insert(value.section(u'=', 0, 0), value.section(u'=', 1));
            }
        }

        // Actions that retry or wrap a script take it as `command`.
        const Tree& script = node.has("run")      ? node["run"]
                             : node.has("script") ? node["script"]
                                                  : node["with"]["command"];
        if (script.isScalar() || script.isList())
            addStep(script, variables);
        else if (node["name"].isScalar() && node["args"].isList())
            addBuildStep(node, variables);
        for (const Tree& child : node.items())
            visit(child, variables);
    }

    /// GitHub's `${{ … }}`, as far as a file's own values settle it, and Cloud Build's substitutions.
    QString withExpressions(const QString& text, const StepVariables& variables) const
    {
        static const QRegularExpression expression(R"(\$\{\{([^{}]*)\}\}|\$\$|\$(?|\{(_\w+)\}|(_\w+)))");
        QString result;
        qsizetype end = 0;
        for (const auto& match : expression.globalMatch(text)) {
            std::optional<QString> value;
            if (match.captured() == "$$" && m_isCloudBuild)
                value = "$";
            else if (m_substitutions.contains(match.captured(2)))
                value = m_substitutions[match.captured(2)];
            for (const QString& operand : match.captured(1).split("||", Qt::SkipEmptyParts))
                value = value ? value : operandValue(operand.trimmed(), variables);
            constexpr qsizetype longest = 2000;
            result += text.sliced(end, match.capturedStart() - end)
                      + (value && value->size() < longest ? *value : match.captured());
            end = match.capturedEnd();
        }
        return result + text.sliced(end);
    }

    std::optional<QString> operandValue(const QString& operand, const StepVariables& variables) const
    {
        const QString name = operand.section(u'.', -1);
        if (matchesWhole("'[^']*'", operand))
            return operand.sliced(1).chopped(1);
        if (operand.startsWith("env.") && variables.contains(name) && !m_setBySteps.contains(name))
            return variables[name];
        if (matchesWhole(R"((github\.event\.)?inputs\.[\w-]+)", operand) && m_inputs.contains(name))
            return m_inputs[name];
        return std::nullopt;
    }

    void addStep(const Tree& script, StepVariables variables)
    {
        static const QRegularExpression setsVariable(R"((\w+)=.*>> *"?\$\{?GITHUB_ENV)");
        const QString text = script.isList() ? script.strings().join(u'\n') : script.text();
        for (const QString& name : std::as_const(m_setBySteps))
            variables.remove(name);
        // A block's text starts on the line after its `|`.
        m_steps.append({withExpressions(text, variables),
                        script.line + (script.isScalar() && text.contains(u'\n') ? 1 : 0), variables});
        for (const auto& match : setsVariable.globalMatch(text))
            m_setBySteps.insert(match.captured(1));
    }

    void addBuildStep(const Tree& step, const StepVariables& variables)
    {
        m_isCloudBuild = true;
        const Tree& args = step["args"];
        const QString image = step["name"].text().section(u'/', -1).section(u':', 0, 0);
        const QString program = step.has("entrypoint") ? step["entrypoint"].text() : image;
        if (matchesWhole("(.*/)?(ba)?sh", program) && args.size() > 1)
            return addStep(args.items().back(), variables);

        ScriptPart part{shellQuote(program), args.line, variables};
        for (const QString& word : args.strings())
            part.text += u' ' + shellQuote(withExpressions(word, variables));
        m_steps.append(part);
    }

    QList<ScriptPart> m_steps;
    StepVariables m_inputs;
    StepVariables m_substitutions;
    QSet<QString> m_setBySteps;
    bool m_isCloudBuild = false;
};

} // namespace

QList<ScriptPart> pipelineSteps(const Tree& tree)
{
    return PipelineReader().read(tree);
}

} // namespace tw
