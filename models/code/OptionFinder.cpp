#include "models/code/OptionFinder.h"

#include "models/code/HydraConfig.h"

#include <QRegularExpression>

namespace tw {
namespace {

using OptionStyle = ScriptOption::Style;

Tree literalTree(const Term& term)
{
    if (term.is(Term::Kind::Bool))
        return Tree::boolean(term.isTrue());
    if (term.is(Term::Kind::Number) && matchesWhole(R"(-?[\d.]+([eE][+-]?\d+)?)", term.text))
        return Tree::scalar(Tree::Kind::Number, term.text);
    if (term.is(Term::Kind::Text))
        return Tree::string(term.text);
    if (!term.is(Term::Kind::List))
        return {};
    Tree list = Tree::list();
    for (const Term& item : term.items) {
        if (!item.isLiteral())
            return {};
        list.append(literalTree(item));
    }
    return list;
}

/// None unless every item is known.
QStringList literalTexts(const Term& list)
{
    constexpr int longestRange = 50;
    const QStringList bounds =
        list.text == "range" ? literalTree({Term::Kind::List, {}, list.items}).strings() : QStringList();
    if (!bounds.isEmpty() && bounds.size() <= 2) {
        const int start = bounds.size() == 2 ? bounds.first().toInt() : 0;
        QStringList numbers;
        for (int i = start; i < bounds.last().toInt() && numbers.size() <= longestRange; ++i)
            numbers.append(QString::number(i));
        return numbers.size() <= longestRange ? numbers : QStringList();
    }
    return list.is(Term::Kind::List) ? literalTree(list).strings() : QStringList();
}

QString typeOfLiteral(const Term& term)
{
    if (term.is(Term::Kind::Number))
        return matchesWhole(R"(-?\d+)", term.text) ? "int" : "float";
    return term.is(Term::Kind::Bool) ? "bool" : term.is(Term::Kind::Text) ? "str" : QString();
}

QString typeNamed(const QString& name)
{
    static const QMap<QString, QString> types{
        {"int", "int"},     {"INT", "int"},      {"IntRange", "int"},     {"integer", "int"},
        {"float", "float"}, {"FLOAT", "float"},  {"FloatRange", "float"}, {"bool", "bool"},
        {"BOOL", "bool"},   {"boolean", "bool"}, {"str", "str"},          {"STRING", "str"},
        {"string", "str"},  {"Path", "str"},     {"Choice", "str"},       {"enum", "str"}};
    return types.value(name.section(u'.', -1));
}

QString dashed(QString name)
{
    return name.replace(u'_', u'-');
}

class OptionFinder {
public:
    explicit OptionFinder(const Program& program) : m_program(program) {}

    ScriptOptions find()
    {
        m_options.isComplete = true;
        m_program.forEachCall([this](const Program::File& file, const CallSite& site) { readCall(file, site); });
        readCommands();

        // With several parsers or subcommands, which options apply is not known.
        if (m_parsers != 1) {
            m_options.isComplete = false;
            for (ScriptOption& option : m_options.list)
                option.isRequired = false;
        }
        if (m_program.mentions("argv") && !m_program.calls(R"(absl\..*)"))
            m_options.isComplete = false;
        return m_options;
    }

private:
    void add(ScriptOption option)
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

    static void setDefault(ScriptOption& option, const Term& value)
    {
        option.defaultValue = literalTree(value);
        option.defaultPattern = value.pattern();
    }

    static QString helpIn(const Term& help)
    {
        return help.is(Term::Kind::Text) || help.is(Term::Kind::Pattern)
                   ? QString(help.text).replace(QRegularExpression(R"(\{(\?|(env|option|name):[^}]*)\})"), "…")
                   : QString();
    }

    /// The first long name is the option's, and the others are its aliases. False if one of them is computed.
    bool setNames(ScriptOption& option, const Term& call)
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

    void readCall(const Program::File& file, const CallSite& site)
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
    void noteParserPassedOn(const Term& call)
    {
        const bool isPassed = std::any_of(call.items.begin(), call.items.end(), [](const Term& item) {
            return item.text.endsWith("ArgumentParser") || item.text == "?parser";
        });
        if (isPassed && !m_program.definitionOf(call).second)
            m_options.isComplete = false;
    }

    void readParser(const Term& call)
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

    void readArgparse(const CallSite& site, const CodePlace& place)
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

        if (matchesWhole("store_(true|false|const)|append_const|count|version|help|.*BooleanOptionalAction",
                         action.text)) {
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
    void setAnnotatedType(ScriptOption& option, const Parameter& parameter) const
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

    void readDataclass(const Term& name, int depth)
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

    void readDataclassField(const Parameter& field, const QString& file)
    {
        const Term value = field.value.value_or(Term());
        const bool isDescribed = value.is(Term::Kind::Call) && value.lastName() == "field";
        if (isDescribed && value.has("init") && !value.argument("init").isTrue())
            return;

        ScriptOption option{
            .name = "--" + field.name, .aliases = {"--" + dashed(field.name)}, .place = {file, field.line}};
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

    void readAbsl(const Term& call, const CodePlace& place)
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

    void readFire(const Term& call)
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

    void readHydra(const Term& call, const Program::File& file)
    {
        ++m_parsers;
        const ScriptOptions found = readHydraConfig(m_program.root, file.path, call);
        m_options.isHydra = true;
        m_options.isComplete = m_options.isComplete && found.isComplete && !m_program.mentions("ConfigStore");
        for (const ScriptOption& option : found.list)
            add(option);
    }

    /// click and Typer mark a function as a command with a decorator.
    void readCommands()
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
    static void splitSwitch(ScriptOption& option)
    {
        if (!option.name.contains(u'/'))
            return;
        option.offName = option.name.section(u'/', 1).trimmed();
        option.name = option.name.section(u'/', 0, 0).trimmed();
        option.style = OptionStyle::Flag;
    }

    void readClick(const Program::File& file, const Definition& function)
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
            } else if (call.has("is_flag") || call.has("count") || call.has("flag_value")
                       || !option.offName.isEmpty()) {
                option.style = OptionStyle::Flag;
                option.type = "bool";
                option.defaultValue = Tree::boolean(value.isTrue());
            }
            option.isRequired =
                option.isRequired && !call.has("envvar") && (!call.has("default") || call.has("prompt"));
            add(option);
        }
    }

    void readTyper(const Program::File& file, const Definition& function)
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

    void nameTyperOption(ScriptOption& option, const QList<Term>& names)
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

    const Program& m_program;
    ScriptOptions m_options;
    QHash<QString, bool> m_isAdded;
    int m_parsers = 0;
};

} // namespace

ScriptOptions findOptions(const Program& program)
{
    return OptionFinder(program).find();
}

} // namespace tw
