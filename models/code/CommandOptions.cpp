#include "models/code/OptionFinder.h"
#include "models/code/OptionValues.h"

namespace tw {

/// click and Typer mark a function as a command with a decorator.
void OptionFinder::readCommands()
{
    for (const Program::File& file : m_program.files) {
        for (const Definition& function : file.outline.definitions) {
            for (const Term& decorator : function.decorators) {
                if (!matchesWhole(R"((.*click|typer\.Typer\(\)|\?\w+)\.(command|group|callback))", decorator.text))
                    continue;
                // A helper's own command line counts only if the script calls it.
                if (&file != &m_program.files.first() && !m_program.words.contains(function.name))
                    continue;
                m_parsers += decorator.lastName() == "command" ? 1 : 2;
                m_options.ignoresUnknown = m_options.ignoresUnknown || decorator.has("context_settings");
                if (decorator.text.startsWith("typer"))
                    readTyper(file, function);
                else
                    readClick(file, function);
            }
        }
    }
}

/// `--shout/--no-shout` is one flag.
void OptionFinder::splitSwitch(ScriptOption& option)
{
    if (!option.name.contains(u'/'))
        return;
    option.offName = option.name.section(u'/', 1).trimmed();
    option.name = option.name.section(u'/', 0, 0).trimmed();
    option.style = OptionStyle::Flag;
}

void OptionFinder::readClick(const Program::File& file, const Definition& function)
{
    for (const Term& call : function.decorators) {
        ScriptOption option{.place = {file.path, call.line}};
        if (!matchesWhole(R"(.*click\.(option|argument))", call.text)) {
            m_options.isComplete = m_options.isComplete && matchesWhole(R"(.*\.(command|pass_\w+))", call.text);
            continue;
        }
        if (!setNames(option, call))
            continue;
        if (!option.aliases.isEmpty() && !option.aliases.last().startsWith(u'-'))
            option.variable = option.aliases.takeLast();
        const Term type = call.argument("type");
        const Term value = call.argument("default");
        setDefault(option, value);
        option.type = call.has("type") ? typeNamed(type.text) : value.isLiteral() ? typeOfLiteral(value) : "str";
        option.choices = type.lastName() == "Choice" && !type.has("case_sensitive")
                             ? literalTexts(type.argument("choices", 0))
                             : QStringList();
        option.help = helpIn(call.argument("help"));
        option.takesSeveral = call.has("nargs");
        option.isRequired = call.argument("required").isTrue() || call.has("prompt");
        splitSwitch(option);
        if (call.lastName() == "argument") {
            option.style = OptionStyle::Positional;
            option.isRequired = option.isRequired || (!call.has("required") && !call.has("nargs"));
        } else if (call.has("is_flag") || call.has("count") || call.has("flag_value") || !option.offName.isEmpty()) {
            option.style = OptionStyle::Flag;
            option.type = "bool";
            option.defaultValue = Tree::boolean(value.isTrue());
        }
        option.isRequired = option.isRequired && !call.has("envvar") && (!call.has("default") || call.has("prompt"));
        add(option);
    }
}

void OptionFinder::readTyper(const Program::File& file, const Definition& function)
{
    for (const Parameter& parameter : function.parameters) {
        if (parameter.annotation.endsWith("Context"))
            continue;
        // Either `lr: float = Option(DEFAULT, NAMES)` or `lr: Annotated[float, Option(NAMES)] = DEFAULT`.
        const bool isOldStyle = parameter.value && parameter.value->text.startsWith("typer.");
        const Term call = isOldStyle ? *parameter.value : parameter.annotationCall;
        const Term value = isOldStyle ? call.argument("default", 0) : parameter.value.value_or(Term());
        const bool hasDefault =
            call.has("default_factory")
            || (isOldStyle ? (call.has("default") || !call.positional().isEmpty()) && value.text != "..."
                           : parameter.value.has_value());

        ScriptOption option{.name = "--" + dashed(parameter.name).toLower(),
                            .variable = parameter.name,
                            .place = {file.path, parameter.line}};
        setAnnotatedType(option, parameter);
        setDefault(option, value);
        option.isRequired = !hasDefault && !call.has("envvar");
        option.help = helpIn(call.argument("help"));
        if (call.has("case_sensitive"))
            option.choices.clear();

        if (call.lastName() == "Argument" || (!hasDefault && call.lastName() != "Option")) {
            option.name = parameter.name;
            option.style = OptionStyle::Positional;
        } else {
            option.takesSeveral = false;
            nameTyperOption(option, call.positional().mid(isOldStyle ? 1 : 0));
        }
        add(option);
    }
}

void OptionFinder::nameTyperOption(ScriptOption& option, const QList<Term>& names)
{
    if (option.type == "bool")
        option.style = OptionStyle::Flag;
    if (names.isEmpty()) {
        option.offName = option.type == "bool" ? "--no-" + option.name.mid(2) : QString();
        return;
    }
    setNames(option, {Term::Kind::Call, {}, names, QStringList(names.size(), QString())});
    splitSwitch(option);
}

} // namespace tw
