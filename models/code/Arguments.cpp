#include "models/code/Arguments.h"

namespace tw {
namespace {

using ArgumentStyle = ScriptOption::Style;

bool looksLikeOption(const QString& word)
{
    // A dash, unless it starts a negative number, or the name has a space.
    return matchesWhole(R"((?s)--?[^\d.\s=-][^\s=]*(=.*)?)", word);
}

const ScriptOption* optionCalled(const QString& name, const ScriptOptions& options)
{
    QList<const ScriptOption*> longer;
    for (const ScriptOption& option : options.list) {
        if (option.name == name || option.offName == name || option.aliases.contains(name))
            return option.style == ArgumentStyle::Positional ? nullptr : &option;
        if (options.takesPrefixes && options.isComplete && name.startsWith("--") && option.name.startsWith(name))
            longer.append(&option);
    }
    return longer.size() == 1 ? longer.first() : nullptr;
}

GivenOption readNamedOption(const QStringList& args, qsizetype index, const ScriptOptions& options)
{
    const QString& word = args[index];
    const QString name = word.section(u'=', 0, 0);
    GivenOption given{optionCalled(name, options), name, {}, index};
    if (!given.option && !word.startsWith("--")) {
        // -n5, or several flags in one word.
        if (const ScriptOption* shortOption = optionCalled(word.first(2), options))
            return {shortOption, word.first(2),
                    shortOption->style == ArgumentStyle::Flag ? QStringList() : QStringList{word.mid(2)}, index};
    }
    if (word.contains(u'=')) {
        given.values = {word.section(u'=', 1)};
        return given;
    }
    if (given.option && (given.option->style == ArgumentStyle::Flag || name == given.option->offName))
        return given;
    const bool takesSeveral = given.option && given.option->takesSeveral;
    while (index + given.count < args.size() && (takesSeveral || given.values.isEmpty())) {
        const QString& next = args[index + given.count];
        if (looksLikeOption(next) || next == "--")
            break;
        given.values.append(next);
        ++given.count;
    }
    return given;
}

/// Gives each word that stands by itself to the next option that takes one.
void matchPositionals(QList<GivenOption>& given, const ScriptOptions& options)
{
    QList<const ScriptOption*> free;
    for (const ScriptOption& option : options.list) {
        if (option.style == ArgumentStyle::Positional || (options.takesValuesInOrder && !givenValues(given, option)))
            free.append(&option);
    }
    for (GivenOption& word : given) {
        if (!word.name.isEmpty() || free.isEmpty())
            continue;
        word.option = free.first();
        if (!word.option->takesSeveral)
            free.removeFirst();
    }
}

QStringList wordsFor(const ScriptOption& option, const QStringList& values, const GivenOption* earlier)
{
    if (values.isEmpty() || option.style == ArgumentStyle::Positional || (earlier && earlier->name.isEmpty()))
        return values;
    if (option.style == ArgumentStyle::Flag) {
        const QString name = values.first() == "true" ? option.name : option.offName;
        return name.isEmpty() ? QStringList() : QStringList{name};
    }
    const bool keepsSpelling = earlier && earlier->name != option.offName;
    const QString name = keepsSpelling ? earlier->name : option.name;
    const bool isApart = (keepsSpelling && earlier->count > 1) || matchesWhole("-[^-]", name);
    if (values.size() > 1 || (isApart && !looksLikeOption(values.first()) && values.first() != "--"))
        return QStringList{name} + values;
    return {name + u'=' + values.first()};
}

} // namespace

QList<GivenOption> matchArguments(const QStringList& args, const ScriptOptions& options)
{
    QList<GivenOption> given;
    bool isPastSeparator = false;
    for (qsizetype i = 0; i < args.size();) {
        const QString& word = args[i];
        if (word == "--" && !std::exchange(isPastSeparator, true)) {
            ++i;
            continue;
        }
        if (looksLikeOption(word) && !isPastSeparator) {
            given.append(readNamedOption(args, i, options));
        } else if (options.isHydra && word.contains(u'=')) {
            const QString name = word.section(u'=', 0, 0);
            const QString key = name.startsWith("++") ? name.mid(2) : name;
            given.append({optionCalled(key, options), name, {word.section(u'=', 1)}, i});
        } else {
            given.append({nullptr, {}, {word}, i});
        }
        i += given.last().count;
    }
    matchPositionals(given, options);
    return given;
}

std::optional<QStringList> givenValues(const QList<GivenOption>& given, const ScriptOption& option)
{
    std::optional<QStringList> values;
    for (const GivenOption& use : given) {
        if (!use.option || use.option->name != option.name)
            continue;
        if (option.style == ArgumentStyle::Positional)
            values = values.value_or(QStringList()) + use.values;
        else if (use.values.isEmpty() && option.type == "bool")
            values = QStringList{use.name == option.offName ? "false" : "true"};
        else
            values = use.values;
    }
    return values;
}

QStringList withOptionValues(QStringList args, const ScriptOptions& options, const QString& name,
                             const QStringList& values)
{
    const auto option = std::find_if(options.list.begin(), options.list.end(),
                                     [&name](const ScriptOption& any) { return any.name == name; });
    if (option == options.list.end())
        return args;

    const QList<GivenOption> all = matchArguments(args, options);
    QList<GivenOption> uses = all;
    uses.removeIf([&option](const GivenOption& use) { return use.option != &*option; });
    if (uses.isEmpty()) {
        // A positional goes before the options, one of which might take it as its value.
        qsizetype index = args.contains("--") ? args.indexOf("--") : args.size();
        if (option->style == ArgumentStyle::Positional) {
            index = 0;
            for (const GivenOption& use : all)
                index = use.name.isEmpty() && use.option ? use.index + 1 : index;
        }
        return args.first(index) + wordsFor(*option, values, nullptr) + args.sliced(index);
    }

    const GivenOption last = uses.takeLast();
    args = args.first(last.index) + wordsFor(*option, values, &last) + args.sliced(last.index + last.count);
    // An option that is repeated may collect its values, so its earlier uses go only when it is cleared.
    while (!uses.isEmpty() && (values.isEmpty() || option->style != ArgumentStyle::Value)) {
        const GivenOption earlier = uses.takeLast();
        args.remove(earlier.index, earlier.count);
    }
    return args;
}

QStringList withoutProgram(const QStringList& words)
{
    const qsizetype start = words.value(0) == "$" ? 1 : 0;
    if (!matchesWhole(R"(!?(.*/)?(python[\d.]*|py|torchrun|accelerate|deepspeed|uv|poetry|bash|sh)|\./.*\.(py|sh))",
                      words.value(start)))
        return words;
    for (qsizetype i = start; i < words.size(); ++i) {
        const bool isModule = words.value(i - 1) == "-m" && !words[i].startsWith("torch.distributed");
        if (words[i].endsWith(".py") || words[i].endsWith(".sh") || isModule)
            return words.sliced(i + 1);
    }
    return words;
}

} // namespace tw
