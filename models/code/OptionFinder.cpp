#include "models/code/OptionFinder.h"

#include "models/code/HydraConfig.h"
#include "models/code/OptionValues.h"

#include <QRegularExpression>

namespace tw {

void OptionFinder::add(ScriptOption option)
{
    constexpr qsizetype maxOptions = 2000;
    if (option.variable.isEmpty())
        option.variable = QString(option.name).remove(QRegularExpression("^-+")).replace(u'-', u'_');
    option.help = option.help.simplified();
    option.aliases.removeAll(option.name);
    if (m_options.list.size() >= maxOptions)
        m_options.isComplete = false;
    else if (!std::exchange(m_isAdded[option.name], true))
        m_options.list.append(option);
}

void OptionFinder::setDefault(ScriptOption& option, const Term& value)
{
    option.defaultValue = literalTree(value);
    option.defaultPattern = value.pattern();
}

QString OptionFinder::helpIn(const Term& help)
{
    return help.is(Term::Kind::Text) || help.is(Term::Kind::Pattern)
               ? QString(help.text).replace(QRegularExpression(R"(\{(\?|(env|option|name):[^}]*)\})"), "…")
               : QString();
}

/// The first long name is the option's, and the others are its aliases. False if one of them is computed.
bool OptionFinder::setNames(ScriptOption& option, const Term& call)
{
    QStringList names;
    for (const Term& name : call.positional())
        names.append(name.is(Term::Kind::Text) ? name.text : QString());
    if (names.isEmpty() || names.contains(QString()) || call.has("*")) {
        m_options.isComplete = false;
        return false;
    }
    std::stable_partition(names.begin(), names.end(), [](const QString& name) { return name.startsWith("--"); });
    option.name = names.takeFirst();
    option.aliases = names;
    return true;
}

void OptionFinder::readCall(const Program::File& file, const CallSite& site)
{
    const Term& call = site.call;
    const QString last = call.lastName();
    const CodePlace place{file.path, site.standing.line};
    if (last == "add_argument") {
        readArgparse(site, place);
    } else if (last.endsWith("ArgumentParser") || last == "TrlParser") {
        readParser(call);
    } else if (last == "add_subparsers") {
        m_parsers += 2;
    } else if (last.startsWith("parse_known") || call.argument("return_remaining_strings").isTrue()) {
        m_options.ignoresUnknown = true;
    } else if (last == "set_defaults" && call.text.contains("ArgumentParser")) {
        for (ScriptOption& option : m_options.list) {
            if (call.has(option.variable))
                setDefault(option, call.argument(option.variable));
        }
    } else if (call.text.startsWith("absl.") || call.text.contains("app.flags.")) {
        readAbsl(call, place);
    } else if (call.text == "fire.Fire") {
        readFire(call);
    } else if (call.text == "typer.run") {
        ++m_parsers;
        if (const auto [owner, function] = m_program.definitionOf(call.argument("function", 0)); function)
            readTyper(*owner, *function);
    } else if (call.text == "hydra.main" && &file == &m_program.files.first()) {
        readHydra(call, file);
    } else {
        noteParserPassedOn(call);
    }
}

/// A library that is handed the parser may add options of its own.
void OptionFinder::noteParserPassedOn(const Term& call)
{
    const bool isPassed = std::any_of(call.items.begin(), call.items.end(), [](const Term& item) {
        return item.text.endsWith("ArgumentParser") || item.text == "?parser";
    });
    if (isPassed && !m_program.definitionOf(call).second)
        m_options.isComplete = false;
}

void OptionFinder::readParser(const Term& call)
{
    ++m_parsers;
    m_options.takesPrefixes = !call.has("allow_abbrev") || call.argument("allow_abbrev").isTrue();
    if (call.text == "argparse.ArgumentParser") {
        if (call.has("parents") || call.has("fromfile_prefix_chars") || call.has("prefix_chars"))
            m_options.isComplete = false;
        return;
    }
    const Term given = call.argument("dataclass_types", 0);
    for (const Term& type : given.is(Term::Kind::List) ? given.items : QList{given})
        readDataclass(type, 0);
}

void OptionFinder::readArgparse(const CallSite& site, const CodePlace& place)
{
    const Term& call = site.call;
    ScriptOption option{.place = place};
    if (!setNames(option, call))
        return;
    const Term action = call.argument("action");
    const Term count = call.argument("nargs");
    option.variable = call.argument("dest").text;
    option.type = call.has("type") ? typeNamed(call.argument("type").text) : "str";
    option.takesAnyTextAsTrue = option.type == "bool";
    option.isStrict = !option.takesAnyTextAsTrue;
    option.choices = literalTexts(call.argument("choices"));
    option.help = helpIn(call.argument("help")).replace("%%", "%");
    option.takesSeveral = call.has("nargs") && count.text != "?" && count.text != "1";
    option.isValueOptional = count.text == "?" || count.text == "*";
    option.isRequired = call.argument("required").isTrue();
    setDefault(option, call.argument("default"));
    option.help.replace("%(default)s", option.defaultValue.text());

    if (matchesWhole("store_(true|false|const)|append_const|count|version|help|.*BooleanOptionalAction", action.text)) {
        option.style = OptionStyle::Flag;
        option.type = "bool";
        if (action.lastName() == "BooleanOptionalAction")
            option.offName = "--no-" + option.name.mid(2);
        else if (!call.has("default"))
            option.defaultValue = Tree::boolean(action.text == "store_false");
    } else if (!option.name.startsWith(u'-')) {
        option.style = OptionStyle::Positional;
        option.isRequired = !option.isValueOptional && count.lastName() != "REMAINDER";
    }
    if (count.lastName() == "REMAINDER")
        m_options.isComplete = false;
    option.isRequired = option.isRequired && site.standing.isCertain();
    add(option);
}

/// From an annotation such as `Optional[int]`, `list[str]`, `Literal["a", "b"]` or an Enum's name.
void OptionFinder::setAnnotatedType(ScriptOption& option, const Parameter& parameter) const
{
    static const QRegularExpression wrapper(R"(^["']|(\w+\.)?\b(Annotated|Optional)\[\s*|None\s*\|\s*)");
    static const QRegularExpression list(R"(^(\w+\.)?[lL]ist\[)");
    static const QRegularExpression name(R"(^[\w.]+(?![\w.]|\s*\|\s*(?!None|\s)))");
    static const QRegularExpression quoted(R"(["']([^"']*)["'])");

    QString annotation = QString(parameter.annotation).remove(wrapper);
    option.takesSeveral = annotation.contains(list);
    annotation.remove(list);
    const QString typeName = name.match(annotation).captured();
    option.type = annotation.isEmpty() ? typeOfLiteral(parameter.value.value_or(Term())) : typeNamed(typeName);

    if (typeName.endsWith("Literal")) {
        for (const auto& match : quoted.globalMatch(annotation.section(u']', 0, 0)))
            option.choices.append(match.captured(1));
    } else if (const Definition* type = m_program.definitionOf({Term::Kind::Name, typeName}).second;
               type && !type->bases.isEmpty() && type->bases.last().text.endsWith("Enum")) {
        Term values{Term::Kind::List};
        for (const Parameter& member : type->parameters)
            values.items.append(member.value.value_or(Term()));
        option.choices = literalTexts(values);
    }
    if (!option.choices.isEmpty())
        option.type = "str";
}

void OptionFinder::readDataclass(const Term& name, int depth)
{
    constexpr int maxInheritance = 5;
    const auto [file, type] = m_program.definitionOf(name);
    if (!type || depth > maxInheritance || m_options.list.size() > 1000) {
        m_options.isComplete = false; // One of the library's own, such as TrainingArguments.
        return;
    }
    for (const Parameter& field : type->parameters) {
        if (!field.annotation.isEmpty() && !field.annotation.contains("ClassVar"))
            readDataclassField(field, file->path);
    }
    for (const Term& base : type->bases.mid(0, 2))
        readDataclass(base, depth + 1);
}

void OptionFinder::readDataclassField(const Parameter& field, const QString& file)
{
    const Term value = field.value.value_or(Term());
    const bool isDescribed = value.is(Term::Kind::Call) && value.lastName() == "field";
    if (isDescribed && value.has("init") && !value.argument("init").isTrue())
        return;

    ScriptOption option{.name = "--" + field.name, .aliases = {"--" + dashed(field.name)}, .place = {file, field.line}};
    setAnnotatedType(option, field);
    setDefault(option, isDescribed ? value.argument("default") : value);
    option.isRequired = isDescribed ? !value.has("default") && !value.has("default_factory") : !field.value;
    const Term metadata = value.argument("metadata");
    option.help = helpIn(metadata.argument("help"));
    option.choices += literalTexts(metadata.argument("choices"));
    if (option.type == "bool") {
        option.isValueOptional = true;
        option.isRequired = false;
        option.offName = option.defaultValue.isTrue() ? "--no_" + field.name : QString();
    }
    add(option);
}

void OptionFinder::readAbsl(const Term& call, const CodePlace& place)
{
    const QString function = call.lastName();
    m_options.isComplete = false; // Every library that uses absl adds flags.
    if (function.startsWith("mark_flag")) {
        const Term names = call.argument({}, 0);
        for (ScriptOption& option : m_options.list) {
            const bool isNamed = names.text == option.variable || literalTexts(names).contains(option.variable);
            option.isRequired =
                option.isRequired || (isNamed && function.endsWith("_as_required") && option.defaultValue.isNull());
        }
    }
    const Term name = call.argument("name", 0);
    if (!function.startsWith("DEFINE_") || !name.is(Term::Kind::Text))
        return;

    m_parsers = 1;
    const bool isEnum = function == "DEFINE_enum";
    ScriptOption option{.name = "--" + name.text, .type = typeNamed(function.mid(7)), .place = place};
    setDefault(option, call.argument("default", 1));
    option.isRequired = call.argument("required").isTrue() && option.defaultValue.isNull();
    option.choices = isEnum ? literalTexts(call.argument("enum_values", 2)) : QStringList();
    option.help = helpIn(call.argument("help", isEnum ? 3 : 2));
    if (option.type == "bool") {
        option.style = OptionStyle::Flag;
        option.offName = "--no" + name.text;
    }
    add(option);
}

void OptionFinder::readFire(const Term& call)
{
    const auto [file, function] = m_program.definitionOf(call.argument("component", 0));
    m_parsers += function && !function->isClass ? 1 : 2;
    if (!function || function->isClass)
        return;
    m_options.isComplete = m_options.isComplete && !function->takesMore;
    m_options.takesValuesInOrder = true;
    for (const Parameter& parameter : function->parameters) {
        ScriptOption option{.name = "--" + parameter.name,
                            .aliases = {"--" + dashed(parameter.name)},
                            .isStrict = false,
                            .isRequired = !parameter.value,
                            .place = {file->path, parameter.line}};
        setAnnotatedType(option, parameter);
        setDefault(option, parameter.value.value_or(Term()));
        option.takesSeveral = false;
        option.isValueOptional = true;
        option.offName = option.type == "bool" ? "--no" + parameter.name : QString();
        add(option);
    }
}

void OptionFinder::readHydra(const Term& call, const Program::File& file)
{
    ++m_parsers;
    const ScriptOptions found = readHydraConfig(m_program.root, file.path, call);
    m_options.isHydra = true;
    m_options.isComplete = m_options.isComplete && found.isComplete && !m_program.mentions("ConfigStore");
    for (const ScriptOption& option : found.list)
        add(option);
}

} // namespace tw
