#include "models/scripts/OutlineReader.h"

#include "models/base/Text.h"
#include "models/scripts/PythonErrors.h"

#include <QScopedValueRollback>
#include <QVersionNumber>

#include <unordered_map>

namespace tw {

PythonOutline OutlineReader::read(const SyntaxNode& root)
{
    m_outline.syntaxError = syntaxErrorIn(root);
    visitChildren(root);

    // Functions run after the file has set its variables, so they are read last.
    m_globals = m_variables;
    for (auto it = m_globals.cbegin(); it != m_globals.cend(); ++it) {
        if (it->is(Kind::Text) || it->is(Kind::Pattern))
            m_outline.constants.insert(it.key(), it->text);
    }
    while (!m_functions.isEmpty()) {
        const PendingFunction function = m_functions.takeFirst();
        m_variables = function.variables;
        m_standing = function.standing;
        m_isInFunction = true;
        visit(function.body);
    }
    return m_outline;
}

Term OutlineReader::visit(const SyntaxNode& node)
{
    static const std::unordered_map<std::string_view, Handler> handlers{
        {"identifier", &OutlineReader::readName},
        {"attribute", &OutlineReader::readAttribute},
        {"subscript", &OutlineReader::readSubscript},
        {"call", &OutlineReader::readCall},
        {"string", &OutlineReader::readString},
        {"concatenated_string", &OutlineReader::readString},
        {"binary_operator", &OutlineReader::readOperator},
        {"list", &OutlineReader::readList},
        {"tuple", &OutlineReader::readList},
        {"set", &OutlineReader::readList},
        {"dictionary", &OutlineReader::readDict},
        {"expression_statement", &OutlineReader::readStatement},
        {"assignment", &OutlineReader::readAssignment},
        {"augmented_assignment", &OutlineReader::readRebinding},
        {"for_statement", &OutlineReader::readRebinding},
        {"import_statement", &OutlineReader::readImport},
        {"import_from_statement", &OutlineReader::readImport},
        {"if_statement", &OutlineReader::readIf},
        {"match_statement", &OutlineReader::readConditional},
        {"conditional_expression", &OutlineReader::readConditional},
        {"boolean_operator", &OutlineReader::readLogic},
        {"lambda", &OutlineReader::readConditional},
        {"try_statement", &OutlineReader::readGuarded},
        {"with_statement", &OutlineReader::readGuarded},
        {"decorated_definition", &OutlineReader::readDefinition},
        {"function_definition", &OutlineReader::readDefinition},
        {"class_definition", &OutlineReader::readDefinition}};

    const QScopedValueRollback depth(m_depth, m_depth + 1);
    if (m_depth > maxSyntaxDepth)
        throw Failure{tw::tr("It is nested too deeply."), node.line(), true};

    const std::string_view type = node.type();
    noteNewSyntax(node);
    if (type == "string" || type == "integer")
        checkSyntax(node);
    if (const auto handler = handlers.find(type); handler != handlers.end())
        return (this->*handler->second)(node);
    if (type == "integer" || type == "float"
        || (type == "unary_operator" && matchesWhole(R"(-[\d._e-]+)", node.text())))
        return {Kind::Number, node.text().remove(u'_')};
    if (type == "true" || type == "false")
        return {Kind::Bool, node.text()};
    if (type == "ellipsis")
        return {Kind::Name, "..."};
    if (type == "none")
        return {Kind::None};
    if (type == "parenthesized_expression")
        return visit(node.firstChild());
    visitChildren(node);
    return {};
}

void OutlineReader::visitChildren(const SyntaxNode& node)
{
    for (const SyntaxNode& child : node.children())
        visit(child);
}

Standing OutlineReader::standingOf(const SyntaxNode& node) const
{
    Standing standing = m_standing;
    standing.line = node.line();
    return standing;
}

void OutlineReader::checkSyntax(const SyntaxNode& node)
{
    if (!m_outline.syntaxError && !node.hasError())
        m_outline.syntaxError = errorWithin(node);
}

void OutlineReader::noteNewSyntax(const SyntaxNode& node)
{
    static const std::unordered_map<std::string_view, const char*> versions{
        {"named_expression", "3.8"}, {"match_statement", "3.10"}, {"except_group_clause", "3.11"}};
    if (const auto version = versions.find(node.type()); version != versions.end())
        needPython(version->second, node);
}

void OutlineReader::needPython(const QString& version, const SyntaxNode& node)
{
    if (QVersionNumber::fromString(version) > QVersionNumber::fromString(m_outline.python)) {
        m_outline.python = version;
        m_outline.pythonLine = node.line();
    }
}

/// The literals from `first` on; with a name, only those that are given to it.
void OutlineReader::markConditional(qsizetype first, const QString& name)
{
    for (qsizetype i = std::max<qsizetype>(0, first); i < m_outline.literals.size(); ++i) {
        if (name.isEmpty() || m_outline.literals[i].name == name)
            m_outline.literals[i].standing.isConditional = true;
    }
}

void OutlineReader::bind(const QString& name, const Term& value)
{
    constexpr int maxKeptDepth = 6;
    const bool isKnown = !value.is(Kind::Unknown) && value.depth <= maxKeptDepth;
    const bool isOneOfSeveral = !m_standing.isCertain() && m_variables.contains(name);
    constexpr qsizetype nearby = 100;
    if (isOneOfSeveral)
        markConditional(m_outline.literals.size() - nearby, name);
    m_variables.insert(name, isKnown && !isOneOfSeveral ? value : Term{Kind::Name, u'?' + name});
}

Term OutlineReader::readStatement(const SyntaxNode& node)
{
    for (const SyntaxNode& child : node.children()) {
        if (!child.is("string")) // A docstring's examples are not code.
            visit(child);
    }
    return {};
}

Term OutlineReader::readAssignment(const SyntaxNode& node)
{
    const SyntaxNode target = node.field("left");
    const QString key = target.is("subscript") ? visit(target.field("subscript")).text : QString();
    Term value = visitNamed(node.field("right"), key.isEmpty() ? target.text() : key);
    visit(node.field("type"));
    if (target.is("identifier"))
        bind(target.text(), value);
    else if (target.is("subscript") && visit(target.field("value")).text == "os.environ")
        m_outline.setVariables.append(key);
    else if (target.is("attribute"))
        setAttribute(attributeOf(visit(target.field("object")), target.field("attribute").text()).text, value);
    else
        forget(target);

    if (m_class && target.is("identifier")) {
        setAttribute(u'?' + m_class->name + u'.' + target.text(), value);
        const bool hasValue = !node.field("right").isNull();
        m_class->parameters.append({target.text(),
                                    node.field("type").text(),
                                    {},
                                    hasValue ? std::optional(value) : std::nullopt,
                                    node.line()});
    }
    return value;
}

/// Only texts are kept, and only while the attribute has no other value.
void OutlineReader::setAttribute(const QString& name, const Term& value)
{
    const bool isText = (value.is(Kind::Text) || value.is(Kind::Pattern)) && m_standing.isCertain();
    m_attributes.insert(name, isText && !m_attributes.contains(name) ? value : Term{Kind::Name, name});
}

void OutlineReader::forget(const SyntaxNode& target)
{
    if (target.is("subscript")) {
        m_changed.insert(target.field("value").text());
        return;
    }
    for (const SyntaxNode& name : target.is("identifier") ? QList{target} : target.children())
        bind(name.text(), {});
}

Term OutlineReader::readRebinding(const SyntaxNode& node)
{
    forget(node.field("left"));
    visitChildren(node);
    return {};
}

Term OutlineReader::readImport(const SyntaxNode& node)
{
    const SyntaxNode from = node.field("module_name");
    QString module = from.text().remove(u' ');
    const int level =
        int(std::find_if(module.begin(), module.end(), [](QChar c) { return c != u'.'; }) - module.begin());
    Import import{module.mid(level), level, {}, standingOf(node)};

    for (const SyntaxNode& item : node.children().mid(from.isNull() ? 0 : 1)) {
        const QString name = item.is("aliased_import") ? item.field("name").text() : item.text();
        const QString alias = item.field("alias").text();
        if (from.isNull()) {
            m_outline.imports.append({name, 0, {}, import.standing});
            const QString bound = alias.isEmpty() ? name.section(u'.', 0, 0) : name;
            m_variables.insert(alias.isEmpty() ? bound : alias, {Kind::Name, bound});
        } else {
            import.names.append(name);
            m_variables.insert(alias.isEmpty() ? name : alias, {Kind::Name, module + u'.' + name});
            if (!alias.isEmpty())
                mention(item.field("name"));
        }
    }
    if (!from.isNull())
        m_outline.imports.append(import);
    return {};
}

Term OutlineReader::readIf(const SyntaxNode& node)
{
    const SyntaxNode condition = node.field("condition");
    if (m_standing.owner.isEmpty()
        && matchesWhole(R"(\(?(__name__ *== *.__main__.|.__main__. *== *__name__)\)?)", condition.text())) {
        const QScopedValueRollback owner(m_standing.owner, QString("__main__"));
        return visit(node.field("consequence"));
    }
    visit(condition);
    {
        const QScopedValueRollback conditional(m_standing.isConditional, true);
        for (const SyntaxNode& branch : node.children().mid(1))
            visit(branch);
    }
    // After an early return, the rest of the function is under the condition too.
    const QList<SyntaxNode> statements = node.field("consequence").children();
    if (!statements.isEmpty() && statements.last().is("return_statement"))
        m_standing.isConditional = true;
    return {};
}

Term OutlineReader::readConditional(const SyntaxNode& node)
{
    const QScopedValueRollback conditional(m_standing.isConditional, true);
    visitChildren(node);
    return {};
}

Term OutlineReader::readGuarded(const SyntaxNode& node)
{
    const QList<SyntaxNode> children = node.children();
    const bool catches = std::any_of(children.begin(), children.end(), [](const SyntaxNode& child) {
        return child.is("except_clause") || (child.is("with_clause") && child.text().contains("suppress("));
    });
    const QScopedValueRollback guarded(m_standing.isInTry, m_standing.isInTry || catches);
    visitChildren(node);
    return {};
}

void OutlineReader::readParameters(const SyntaxNode& function, Definition& definition)
{
    checkSyntax(function.field("parameters"));
    for (const SyntaxNode& node : function.field("parameters").children()) {
        const SyntaxNode name = node.is("identifier")        ? node
                                : node.is("typed_parameter") ? node.firstChild()
                                                             : node.field("name");
        if (!name.is("identifier")) {
            definition.takesMore = definition.takesMore || !node.type().ends_with("_separator");
            continue;
        }
        Parameter parameter{name.text(), node.field("type").text(), {}, {}, node.line()};
        const qsizetype callsBefore = m_outline.calls.size();
        visit(node.field("type"));
        if (m_outline.calls.size() > callsBefore)
            parameter.annotationCall = m_outline.calls.last().call;
        if (!node.field("value").isNull())
            parameter.value = visit(node.field("value"));
        definition.parameters.append(parameter);
    }
}

void OutlineReader::readFunction(const SyntaxNode& node, Definition& definition)
{
    readParameters(node, definition);
    const bool isCommand = std::any_of(definition.decorators.begin(), definition.decorators.end(),
                                       [](const Term& decorator) { return decorator.lastName() == "command"; });
    PendingFunction function{node.field("body"), m_isInFunction ? m_variables : QHash<QString, Term>(), m_standing};
    for (const Parameter& parameter : std::as_const(definition.parameters)) {
        function.variables.insert(parameter.name, isCommand ? textTerm("{option:" + parameter.name + u'}')
                                                            : Term{Kind::Name, u'?' + parameter.name});
    }
    m_functions.append(function);
}

Term OutlineReader::readDefinition(const SyntaxNode& outer)
{
    const SyntaxNode node = outer.is("decorated_definition") ? outer.field("definition") : outer;
    Definition definition{node.field("name").text(), node.is("class_definition")};
    definition.line = node.line();
    for (const SyntaxNode& child : outer.children()) {
        if (child.is("decorator"))
            definition.decorators.append(visit(child.firstChild()));
    }
    if (!node.field("type_parameters").isNull())
        needPython("3.12", node);

    const bool isTopLevel = !m_isInFunction && !m_class;
    const QScopedValueRollback standing(m_standing);
    if (!m_isInFunction)
        m_standing.owner = m_class ? m_class->name + u'.' + definition.name : definition.name;

    if (definition.isClass) {
        for (const SyntaxNode& base : node.field("superclasses").children())
            definition.bases.append(visit(base));
        const QScopedValueRollback variables(m_variables);
        const QScopedValueRollback inClass(m_class, &definition);
        visit(node.field("body"));
    } else {
        readFunction(node, definition);
    }
    if (!m_class)
        m_variables.insert(definition.name, {Kind::Name, u'?' + definition.name});
    if (isTopLevel)
        m_outline.definitions.append(definition);
    return {};
}

Result<PythonOutline> outlineOf(const QString& text)
{
    try {
        return PythonSource::parse(text).map(
            [](const PythonSource& source) { return OutlineReader().read(source.root()); });
    } catch (const Failure& refusal) {
        return tl::make_unexpected(refusal);
    }
}

} // namespace tw
