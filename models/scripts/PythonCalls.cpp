#include "models/base/Text.h"
#include "models/scripts/PythonInterpreter.h"

#include <QScopedValueRollback>

namespace tw {
namespace {

/// These only read their arguments.
bool leavesArgumentsAlone(const QString& name)
{
    return matchesWhole(
        R"((google|vertexai|aiplatform|kfp|json|yaml|logging|pprint|rich|IPython|subprocess|os|sys|tencentcloud|setuptools)\w*\b.*)"
        R"(|(.*\.)?(\w*print|display|echo|log\w*|info|debug|warning|error|write|repr|type|isinstance|any|all|sum|set|sorted|run|submit\w*|create\w*|add_argument|[A-Z]\w*))",
        name);
}

bool makesRecord(const QString& lastName)
{
    return matchesWhole(
        R"([A-Z]\w*(Spec|Job|JobOp|Request|Destination|InterfaceConfig|Affinity)|Scheduling|EnvVar|NfsMount|from_local_script)",
        lastName);
}

} // namespace

PyValue PythonInterpreter::defineFunction(const SyntaxNode& node)
{
    const PyValue function = m_heap.make(Kind::Function);
    PyObject& object = *function.object;
    object.node = node;
    object.lines = m_lines;
    // A method does not see the names of its class.
    object.parent = m_scope->find("__fields__") ? m_scope->parent : m_scope;
    for (const SyntaxNode& parameter : node.field("parameters").children()) {
        if (!parameter.field("value").isNull())
            object.set(parameter.field("name").text(), evaluate(parameter.field("value")));
    }
    return function;
}

PyValue PythonInterpreter::defineClass(const SyntaxNode& node)
{
    const PyValue base = evaluate(node.field("superclasses").firstChild());
    const PyValue* inherited = base.is(Kind::Class) ? base.object->find("__fields__") : nullptr;
    PyObject* body = makeScope(m_scope);
    body->set("__fields__",
              m_heap.make(Kind::List, inherited && inherited->object ? inherited->object->items : QList<PyValue>()));
    {
        const QScopedValueRollback scope(m_scope, body);
        execute(node.field("body"));
    }
    const PyValue type = m_heap.make(Kind::Class);
    const bool isEnum = matchesWhole(R"((?s).*\bEnum\b.*)", node.field("superclasses").text());
    for (qsizetype i = 0; i < body->keys.size(); ++i) {
        PyValue member = body->items[i];
        // How a member prints differs between Pythons, so only its name and value are known.
        if (isEnum && !member.object) {
            member = m_heap.make(Kind::Namespace);
            member.object->set("name", PyValue::string(body->keys[i]));
            member.object->set("value", body->items[i]);
        }
        type.object->set(body->keys[i], member);
    }
    type.object->parent = base.is(Kind::Class) ? base.object : nullptr;
    return type;
}

void PythonInterpreter::executeDefinition(const SyntaxNode& node)
{
    const SyntaxNode definition = node.is("decorated_definition") ? node.field("definition") : node;
    PyValue value = definition.is("class_definition") ? defineClass(definition) : defineFunction(definition);

    QList<SyntaxNode> decorators = node.children();
    decorators.removeIf([](const SyntaxNode& child) { return !child.is("decorator"); });
    while (!decorators.isEmpty()) {
        const SyntaxNode expression = decorators.takeLast().firstChild();
        const PyValue callee = evaluate(expression.is("call") ? expression.field("function") : expression);
        if (callee.is(Kind::Function)) {
            value = call(expression.is("call") ? evaluate(expression) : callee, {{value}});
        } else if (!value.is(Kind::Function)) {
            continue;
        } else if (callee.text == "click.option") {
            const auto [name, fallback] = optionDefault(evaluateArguments(expression.field("arguments")));
            value.object->set(name, fallback);
        } else if (matchesWhole(".*(property|staticmethod|classmethod)", callee.text)) {
            value.object->name = callee.text;
        }
    }
    bind(definition.field("name").text(), value);
    if (m_scope == m_globals)
        m_functions.append(value);
}

PyArguments PythonInterpreter::evaluateArguments(const SyntaxNode& list)
{
    PyArguments arguments;
    for (const SyntaxNode& node : list.is("argument_list") ? list.children() : QList{list}) {
        if (node.is("keyword_argument")) {
            arguments.keywords.append({node.field("name").text(), evaluate(node.field("value"))});
            continue;
        }
        if (!node.type().ends_with("_splat")) {
            arguments.positional.append(evaluate(node));
            continue;
        }
        const PyValue unpacked = evaluate(node.firstChild());
        const bool isKnown = node.is("list_splat") ? unpacked.isSequence() : unpacked.is(Kind::Dict);
        arguments.isOpen = arguments.isOpen || !isKnown || unpacked.object->isOpen;
        for (qsizetype i = 0; isKnown && i < unpacked.object->items.size(); ++i) {
            PyValue item = unpacked.object->items.at(i);
            item.doubts |= unpacked.doubts | unpacked.object->doubts;
            if (unpacked.isSequence())
                arguments.positional.append(item);
            else
                arguments.keywords.append({unpacked.object->keys[i], item});
        }
        m_heap.charge(arguments.positional.size() + arguments.keywords.size());
    }
    return arguments;
}

PyValue PythonInterpreter::evaluateCall(const SyntaxNode& node)
{
    const SyntaxNode function = node.field("function");
    const bool isMethod = function.is("attribute");
    const PyValue receiver = evaluate(isMethod ? function.field("object") : function);
    const QString name = function.field("attribute").text();
    const PyValue callee = isMethod ? attributeOf(receiver, name) : receiver;
    const Doubts beforeArguments = m_seenDoubts;
    const PyArguments arguments = evaluateArguments(node.field("arguments"));
    m_heap.line = lineOf(node);
    // A function of the script's own passes on only the doubts of the arguments that it uses.
    if (callee.is(Kind::Function) || callee.is(Kind::Class))
        m_seenDoubts = beforeArguments;
    if (m_isExiting)
        return {};
    if (!isMethod || !callee.is(Kind::Unknown))
        return call(callee, arguments);

    std::optional<PyValue> result;
    if (receiver.is(Kind::File) || receiver.isPath)
        result = callFileMethod(receiver, name, arguments);
    else if (receiver.is(Kind::Str))
        result = callTextMethod(receiver, name, arguments);
    else if (receiver.isSequence())
        result = callListMethod(receiver, name, arguments);
    else if (receiver.is(Kind::Dict))
        result = callDictMethod(receiver, name, arguments);
    else if (receiver.is(Kind::Record))
        return callForeign(name, receiver, arguments);
    if (result)
        return *result;

    if (matchesWhole("append|extend|insert|update|pop\\w*|remove|clear|sort|reverse|setdefault|add|__\\w+", name))
        loseTrackOf(receiver);
    return receiver.is(Kind::Unknown) ? call(callee, arguments) : PyValue{.self = receiver.object};
}

PyValue PythonInterpreter::call(const PyValue& callee, const PyArguments& arguments)
{
    if (callee.is(Kind::Function))
        return callFunction(callee, arguments);
    if (callee.is(Kind::Class))
        return instantiate(callee, arguments);
    const QString name = callee.is(Kind::Unknown) ? callee.text : QString();
    if (std::optional<PyValue> result = callBuiltin(name, arguments))
        return *result;
    if (std::optional<PyValue> result = callLibrary(name, arguments))
        return *result;
    return callForeign(name, {}, arguments);
}

void PythonInterpreter::bindParameters(const PyObject& function, PyArguments arguments)
{
    bool takesPositional = true;
    for (const SyntaxNode& parameter : function.node.field("parameters").children()) {
        const SyntaxNode name = parameter.is("typed_parameter")    ? parameter.firstChild()
                                : parameter.field("name").isNull() ? parameter
                                                                   : parameter.field("name");
        if (name.is("list_splat_pattern")) {
            const PyValue rest = m_heap.make(Kind::Tuple, std::exchange(arguments.positional, {}));
            m_scope->set(name.firstChild().text(), arguments.isOpen ? PyValue() : rest);
        } else if (name.is("dictionary_splat_pattern")) {
            const PyValue rest = m_heap.make(Kind::Dict);
            for (const auto& [key, value] : std::as_const(arguments.keywords))
                rest.object->set(key, value);
            rest.object->isOpen = arguments.isOpen;
            m_scope->set(name.firstChild().text(), rest);
        }
        takesPositional = takesPositional && !name.is("keyword_separator");
        if (!name.is("identifier"))
            continue;

        const QString key = name.text();
        const PyValue* named = arguments.find(key);
        const PyValue* fallback = arguments.isOpen ? nullptr : function.find(key);
        // Where no call is seen, an empty default only stands in for a value that has to be given.
        if (fallback && m_isGuessingCalls && fallback->is(Kind::Str) && fallback->text.isEmpty())
            fallback = nullptr;
        const bool isPositional = takesPositional && !arguments.positional.isEmpty();
        m_scope->set(key, isPositional ? arguments.positional.takeFirst()
                          : named      ? *named
                          : fallback   ? *fallback
                                       : PyValue{.text = key});
        arguments.keywords.removeIf([&key](const auto& given) { return given.first == key; });
    }
}

PyValue PythonInterpreter::callFunction(const PyValue& function, PyArguments arguments)
{
    constexpr int deepestCall = maxSyntaxDepth * 2 / 3;
    const PyObject& object = *function.object;
    const bool isGenerator = object.node.bytes().find("yield ") != std::string_view::npos;
    if (m_depth > deepestCall || isGenerator)
        return callForeign({}, {}, arguments);
    m_called.insert(&object);
    if (function.self)
        arguments.positional.prepend(
            {.kind = function.self->find("__fields__") ? Kind::Class : Kind::Namespace, .object = function.self});

    const QScopedValueRollback line(m_heap.line);
    const QScopedValueRollback pending(m_heap.pendingDoubts);
    const QScopedValueRollback firstOwn(m_heap.firstOwnObject, m_heap.objectCount());
    const QScopedValueRollback scope(m_scope, makeScope(object.parent));
    const QScopedValueRollback lines(m_lines, object.lines.fixed > 0 ? LineMap{.fixed = m_heap.line} : object.lines);
    const Doubts pendingBefore = m_heap.pendingDoubts;
    bindParameters(object, arguments);
    if (object.node.is("lambda"))
        return evaluate(object.node.field("body"));

    PyValue result = execute(object.node.field("body")) == Flow::Return ? m_returned : PyValue::none();
    result.doubts |= m_heap.pendingDoubts & ~pendingBefore;
    // Once a function has returned a collection, its other variables were only steps on the way.
    if (m_untakenBranches == 0 && !result.isSequence() && !result.is(Kind::Dict))
        m_leftBehind.append({.kind = Kind::Namespace, .object = m_scope});
    return result;
}

PyValue PythonInterpreter::instantiate(const PyValue& type, const PyArguments& arguments)
{
    const PyValue instance = m_heap.make(Kind::Namespace);
    instance.object->parent = type.object;
    if (const PyValue initializer = attributeOf(instance, "__init__"); initializer.is(Kind::Function)) {
        callFunction(initializer, arguments);
        return instance;
    }

    // A dataclass, or the like.
    const PyValue* fields = type.object->find("__fields__");
    const QList<PyValue> names = fields && fields->object ? fields->object->items : QList<PyValue>();
    for (qsizetype i = 0; i < names.size(); ++i) {
        const PyValue* given = arguments.find(names[i].text, i);
        instance.object->set(names[i].text, given              ? *given
                                            : arguments.isOpen ? PyValue()
                                                               : copyOf(attributeOf(instance, names[i].text), 1));
    }
    if (const PyValue finisher = attributeOf(instance, "__post_init__"); finisher.is(Kind::Function))
        callFunction(finisher, {});
    return instance;
}

PyValue PythonInterpreter::callForeign(const QString& name, const PyValue& receiver, const PyArguments& arguments)
{
    const QString lastName = name.section(u'.', -1);
    const bool isRecord = makesRecord(lastName);
    PyValue keywords = m_heap.make(isRecord ? Kind::Record : Kind::Dict);
    for (const auto& [key, value] : arguments.keywords)
        keywords.object->set(key, value);
    const PyValue positional = m_heap.make(Kind::List, arguments.positional);
    if (arguments.isOpen)
        addAll({.kind = Kind::Dict, .object = keywords.object}, {.label = "**"});
    if (isRecord) {
        keywords.object->set("__class__", PyValue::string(lastName));
        keywords.object->set("__id__", PyValue::whole(keywords.object->id));
        keywords.object->set("__args__", positional);
    }

    if (isRecord || receiver.is(Kind::Record) || !arguments.keywords.isEmpty() || lastName.startsWith("create")) {
        Doubts doubts;
        PythonCall& call = m_reading.calls.emplace_back(PythonCall{.name = name, .line = m_heap.line});
        call.keywords = m_heap.toTree(keywords, doubts);
        call.positional = m_heap.toTree(positional, doubts);
        call.object = isRecord ? call.keywords : receiver.is(Kind::Record) ? m_heap.toTree(receiver, doubts) : Tree();
        call.findings = m_heap.findingsOf(doubts);
    }
    for (const PyValue& value : arguments.positional) {
        if (!isRecord && value.object && !leavesArgumentsAlone(name))
            loseTrackOf(value);
    }
    for (const auto& [key, value] : arguments.keywords) {
        if (!isRecord && value.object && !leavesArgumentsAlone(name))
            loseTrackOf(value);
    }
    return isRecord ? keywords : PyValue{.text = name + "()"};
}

} // namespace tw
