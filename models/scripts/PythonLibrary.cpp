#include "models/base/Text.h"
#include "models/formats/CommandLine.h"
#include "models/formats/Json.h"
#include "models/formats/Shell.h"
#include "models/formats/SourceText.h"
#include "models/scripts/PythonInterpreter.h"

#include <QDir>
#include <QRegularExpression>
#include <QScopedValueRollback>

namespace tw {

PyValue PythonInterpreter::asDefault(PyValue value, const QString& name)
{
    value.doubts |=
        m_heap.doubt(assumption(tw::tr("The default of %1 is used.").arg(excerpt(name)), m_heap.line, Severity::Note));
    return value;
}

PyValue PythonInterpreter::environmentValue(const PyValue& name, const PyValue* fallback)
{
    if (const PyValue* set = name.isExactText() ? m_environment->find(name.text) : nullptr)
        return *set;
    // An empty default only stands in for a value that has to be given.
    if (fallback && !fallback->is(Kind::None) && !fallback->is(Kind::Unknown)
        && !(fallback->is(Kind::Str) && fallback->text.isEmpty()))
        return asDefault(*fallback, name.text);
    return {.text = "os.getenv()", .label = name.isExactText() ? name.text : QString()};
}

void PythonInterpreter::loadDotEnv()
{
    static const QRegularExpression setting(
        R"re((?m)^(?:export )?(\w+)=(?|"([^"$\\]*)"|'([^']*)'|([^\s"'$#]*)) *(?:#.*)?$)re");
    for (const auto& match : setting.globalMatch(fileText(".env").text)) {
        if (!m_environment->find(match.captured(1)))
            m_heap.change(m_environment)
                .set(match.captured(1), asDefault(PyValue::string(match.captured(2)), match.captured(1)));
    }
}

/// The variable and the default of argparse's `add_argument` or click's `option`.
std::pair<QString, PyValue> PythonInterpreter::optionDefault(const PyArguments& arguments)
{
    QString name = arguments.at(0).text;
    for (const PyValue& given : arguments.positional)
        name = given.text.startsWith("--") && !name.startsWith("--") ? given.text : name;
    const PyValue* destination = arguments.find("dest");
    const QString variable = destination
                                 ? destination->text
                                 : name.section(u'/', 0, 0).remove(QRegularExpression("^-+")).replace(u'-', u'_');

    const auto textOf = [&arguments](const char* key) {
        return arguments.find(key) ? arguments.find(key)->text : QString();
    };
    const bool isRequired =
        !name.startsWith(u'-') || (arguments.find("required") && truthOf(*arguments.find("required")) != false);
    PyValue value = isRequired || arguments.isOpen ? PyValue() : PyValue::none();
    if (const PyValue* fallback = arguments.find("default"))
        value = fallback->is(Kind::Str) && arguments.find("type") ? call(*arguments.find("type"), {{*fallback}})
                                                                  : *fallback;
    else if (textOf("action").startsWith("store_") || arguments.find("is_flag"))
        value =
            textOf("action") == "store_const" ? PyValue::none() : PyValue::boolean(textOf("action") == "store_false");
    return {variable, value.is(Kind::Unknown) ? value : asDefault(value, name)};
}

std::optional<PyValue> PythonInterpreter::callOptionLibrary(const QString& name, const PyArguments& arguments)
{
    const QString last = name.section(u'.', -1);
    if (last == "add_argument") {
        const auto [variable, value] = optionDefault(arguments);
        m_heap.change(m_options).set(variable, value);
        return PyValue();
    }
    if (last == "set_defaults") {
        for (const auto& [key, value] : arguments.keywords)
            m_heap.change(m_options).set(key, asDefault(value, key));
        return PyValue();
    }
    if (last == "parse_args" || last == "parse_known_args" || name == "argparse.Namespace"
        || name == "types.SimpleNamespace") {
        const PyValue parsed = m_heap.make(Kind::Namespace);
        // A list of words in place of the command line would set the options.
        const bool hasWords = arguments.at(0).isSequence() && truthOf(arguments.at(0)) != false;
        for (qsizetype i = 0; last.startsWith("parse") && !hasWords && i < m_options->keys.size(); ++i)
            parsed.object->set(m_options->keys[i], m_options->items.at(i));
        for (const auto& [key, value] : arguments.keywords)
            parsed.object->set(key, value);
        return last == "parse_known_args" ? m_heap.make(Kind::Tuple, {parsed, m_heap.make(Kind::List)}) : parsed;
    }
    if (name.startsWith("absl.flags.DEFINE_")) {
        m_heap.change(m_options).set(arguments.at(0).text, asDefault(arguments.at(1), arguments.at(0).text));
        return PyValue();
    }
    if (matchesWhole(R"(typer\.(Option|Argument)|dataclasses\.field|pydantic\.Field)", name)) {
        if (const PyValue* factory = arguments.find("default_factory"))
            return call(*factory, {});
        const PyValue* fallback = arguments.find("default", 0);
        return fallback ? *fallback : PyValue();
    }
    if (matchesWhole(R"(typer\.run|fire\.Fire|absl\.app\.run)", name))
        return arguments.at(0).is(Kind::Function) ? callFunction(arguments.at(0), {}) : PyValue();
    return std::nullopt;
}

PyValue PythonInterpreter::fileText(const QString& path)
{
    if (const PyValue* written = m_files->find(QDir::cleanPath(path)))
        return *written;
    const std::optional<QString> text = m_readNeighbour ? m_readNeighbour(path) : std::nullopt;
    m_heap.charge(text ? text->size() / 16 : 0);
    return text ? PyValue::string(*text) : PyValue();
}

void PythonInterpreter::writeFile(const QString& path, const PyValue& text, bool appends)
{
    const PyValue before = appends ? fileText(path) : PyValue::string({});
    PyValue whole = before.is(Kind::Str) && text.is(Kind::Str) ? concatenated(before, text, m_heap) : PyValue();
    whole.line = m_heap.line;
    m_heap.change(m_files).set(QDir::cleanPath(path), whole);
}

std::optional<PyValue> PythonInterpreter::callFileMethod(const PyValue& file, const QString& name,
                                                         const PyArguments& arguments)
{
    if (matchesWhole("resolve|absolute|as_posix|expanduser", name))
        return file;
    if (name == "open")
        return callFileLibrary(name, {QList{file} + arguments.positional, arguments.keywords});
    if (name == "read" || name == "read_text")
        return fileText(file.text);
    if (name == "exists" || name == "is_file")
        return fileText(file.text).is(Kind::Str) ? PyValue::boolean(true) : PyValue();
    if (name == "write" || name == "write_text" || name == "writelines")
        writeFile(file.text, arguments.at(0), name != "write_text");
    return PyValue();
}

std::optional<PyValue> PythonInterpreter::callFileLibrary(const QString& name, const PyArguments& arguments)
{
    const PyValue first = arguments.at(0);
    if (name == "open") {
        const PyValue* mode = arguments.find("mode", 1);
        const PyValue file{.kind = Kind::File, .text = asText(first, m_heap).text};
        if (mode && mode->text.contains(u'w'))
            writeFile(file.text, PyValue::string({}), false);
        return file;
    }
    if (name == "os.path.join" || name == "pathlib.Path") {
        PyValue path = asText(first, m_heap);
        for (const PyValue& part : arguments.positional.mid(1)) {
            const bool hasSlash = path.text.endsWith(u'/') || path.text.isEmpty();
            path = part.isExactText() && part.text.startsWith(u'/')
                       ? part
                       : concatenated(hasSlash ? path : concatenated(path, PyValue::string("/"), m_heap), part, m_heap);
        }
        // Path would make gs:/ of gs://.
        path.isPath = name == "pathlib.Path";
        return path.isPath && path.text.contains("//") ? PyValue() : path;
    }
    if ((name == "os.path.abspath" || name == "os.path.realpath") && first.text.startsWith("./"))
        return first;
    if (name == "os.path.dirname" && first.isExactText() && first.text.startsWith(u'.'))
        return PyValue::string(QDir::cleanPath(first.text + "/.."));

    if (matchesWhole(R"((json|yaml)\.(safe_|full_)?loads?)", name)) {
        const PyValue text = first.is(Kind::File) ? fileText(first.text) : first;
        const Result<ParsedText> parsed = text.isExactText() ? readStructured(text.text) : failure({});
        return parsed ? m_heap.fromTree(parsed->tree) : PyValue();
    }
    // The text is only ever read again as a config, so JSON serves for both.
    if (matchesWhole(R"(json\.dump|yaml\.(safe_)?dump)", name)) {
        PyValue text = PyValue::string({}, true);
        text.text = writeJson(m_heap.toTree(first, text.doubts));
        if (arguments.at(1).is(Kind::File))
            writeFile(arguments.at(1).text, text, true);
        return text;
    }
    return std::nullopt;
}

void PythonInterpreter::noteCommand(const PyValue& command, int line)
{
    constexpr qsizetype maxCommands = 500;
    if (m_reading.commands.size() >= maxCommands)
        return;
    ScriptPart part{.firstLine = line};
    Doubts doubts;
    const Tree words = m_heap.toTree(command, doubts);
    for (const QString& word : words.strings())
        part.text += shellQuote(word) + u' ';
    part.text += words.text();

    for (qsizetype i = 0; i < m_environment->keys.size(); ++i)
        part.environment.insert(m_environment->keys[i], asText(m_environment->items.at(i), m_heap).text);
    for (qsizetype i = 0; i < m_files->keys.size(); ++i) {
        const PyValue& text = m_files->items.at(i);
        part.files.insert(m_files->keys[i], {text.is(Kind::Str) ? std::optional(text.text) : std::nullopt, text.line,
                                             false, m_heap.findingsOf(text.doubts)});
    }
    // A blank may hold spaces, quotes or commas, which would cut the command's words apart.
    static const QRegularExpression awkward(R"([^\w.{}]+)");
    m_heap.charge(m_heap.blanks.size() * (1 + part.text.size() / 1000));
    for (const QString& blank : std::as_const(m_heap.blanks)) {
        const QString plain = QString(blank).replace(awkward, "_");
        part.text.replace(blank, plain);
        part.blanks.append(plain);
    }
    part.findings = m_heap.findingsOf(doubts);
    m_reading.commands.append(part);
}

/// IPython puts in `$name` and `{expression}`, and leaves what it can't work out to the shell.
PyValue PythonInterpreter::withNotebookVariables(const QString& text)
{
    static const QRegularExpression variable(R"(\$\$|\{\{|\}\}|\$([A-Za-z_]\w*)|\{([A-Za-z_][^{}\n:]{0,100})\})");
    PyValue result = PyValue::string({});
    qsizetype end = 0;
    for (const auto& match : variable.globalMatch(text)) {
        result.text += text.sliced(end, match.capturedStart() - end);
        end = match.capturedEnd();
        const QString expression = match.captured(1) + match.captured(2);
        const bool isShellVariable =
            (match.hasCaptured(1) || result.text.endsWith(u'$')) && !m_globals->find(expression);
        const Result<PythonSource> source =
            expression.isEmpty() || isShellVariable ? failure({}) : PythonSource::parse(expression);
        if (!source) {
            result.text += expression.isEmpty() ? match.captured().first(1) : match.captured();
            continue;
        }
        m_heap.charge(100);
        m_otherSources.append(*source);
        const QScopedValueRollback lines(m_lines, {.fixed = m_heap.line});
        result = concatenated(result, evaluate(source->root().firstChild().firstChild()), m_heap);
    }
    result.text += text.sliced(end);
    return result;
}

std::optional<PyValue> PythonInterpreter::callNotebook(const QString& name, const PyArguments& arguments)
{
    static const QRegularExpression setting(R"(^(?:set_)?env +(\w+)[= ] *(.*))");
    const QString first = arguments.at(0).text;
    if (name == "system") {
        noteCommand(withNotebookVariables(first), m_heap.line);
    } else if (const auto match = setting.match(first); name == "magic" && match.hasMatch()) {
        m_heap.change(m_environment).set(match.captured(1), withNotebookVariables(match.captured(2).trimmed()));
    } else if (name == "run_cell_magic" && first == "writefile") {
        const QString line = withNotebookVariables(arguments.at(1).text).text.trimmed();
        writeFile(line.section(u' ', -1), arguments.at(2), line.startsWith("-a "));
    } else if (name == "run_cell_magic" && (first == "bash" || first == "sh")) {
        // What follows -s becomes $1 and so on.
        PyValue command = withNotebookVariables(arguments.at(1).text.section("-s ", 1));
        command.text = (command.text.isEmpty() ? QString() : "set -- " + command.text) + u'\n' + arguments.at(2).text;
        noteCommand(command, m_heap.line);
    }
    return PyValue();
}

std::optional<PyValue> PythonInterpreter::callLibrary(const QString& name, const PyArguments& arguments)
{
    const PyValue first = arguments.at(0);
    if (name.startsWith("get_ipython()."))
        return callNotebook(name.section(u'.', 1), arguments);
    if (name == "os.getenv" || name == "os.environ.get")
        return environmentValue(first, arguments.find("default", 1));
    if (name == "os.environ.setdefault" && first.isExactText()) {
        const PyValue value = environmentValue(first, arguments.find({}, 1));
        m_heap.change(m_environment).set(first.text, value);
        return value;
    }
    if (name == "os.environ.update")
        return callDictMethod({.kind = Kind::Dict, .object = m_environment}, "update", arguments);
    if (name == "dotenv.load_dotenv" && arguments.positional.isEmpty())
        loadDotEnv();
    if (name == "shlex.split" && first.is(Kind::Str)) {
        const Result<QStringList> words = splitCommandLine(first.text);
        const PyValue list = words ? m_heap.fromTree(Tree::list(*words)) : PyValue();
        for (qsizetype i = 0; words && i < words->size(); ++i)
            list.object->items[i].hasBlanks = first.hasBlanks;
        return list;
    }

    const bool isCommand = first.is(Kind::Str) || first.isSequence();
    if (isCommand && matchesWhole(R"(subprocess\.\w+|os\.(system|popen)|\w+\.(run|sudo|local))", name)) {
        noteCommand(first, m_heap.line);
        return PyValue();
    }
    if (std::optional<PyValue> result = callOptionLibrary(name, arguments))
        return result;
    return callFileLibrary(name, arguments);
}

} // namespace tw
