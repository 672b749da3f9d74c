#include "models/base/Regex.h"
#include "models/scripts/OutlineReader.h"

#include <QScopedValueRollback>

namespace tw {

QString OutlineReader::mention(const SyntaxNode& node)
{
    return *m_outline.names[m_standing.owner].insert(node.text());
}

Term OutlineReader::readName(const SyntaxNode& node)
{
    const QString name = mention(node);
    return m_variables.value(name, m_globals.value(name, {Kind::Name, name}));
}

Term OutlineReader::attributeOf(const Term& object, const QString& name)
{
    constexpr qsizetype longest = 200;
    const bool isNamed = (object.is(Kind::Name) || object.is(Kind::Call)) && object.text.size() < longest;
    const QString start = !isNamed ? "?" : object.is(Kind::Call) ? object.text + "()" : object.text;
    return {Kind::Name, start + u'.' + name};
}

Term OutlineReader::readAttribute(const SyntaxNode& node)
{
    const Term attribute = attributeOf(visit(node.field("object")), mention(node.field("attribute")));
    return m_attributes.value(attribute.text, attribute);
}

Term OutlineReader::readSubscript(const SyntaxNode& node)
{
    const Term object = visit(node.field("value"));
    const Term key = visit(node.field("subscript"));
    if (object.is(Kind::Dict) && key.is(Kind::Text) && !m_changed.contains(node.field("value").text()))
        return object.argument(key.text);
    if (object.text != "os.environ" || !key.is(Kind::Text))
        return {};
    m_outline.neededVariables.append({key.text, {}, standingOf(node)});
    return textTerm("{env:" + key.text + u'}');
}

Term OutlineReader::visitNamed(const SyntaxNode& value, const QString& name)
{
    Term term = visit(value);
    if (value.is("string") && !m_outline.literals.isEmpty())
        m_outline.literals.last().name = name;
    return term;
}

Term OutlineReader::readCall(const SyntaxNode& node)
{
    const SyntaxNode function = node.field("function");
    const bool isMethod = function.is("attribute");
    const Term receiver = isMethod ? visit(function.field("object")) : Term();
    const Term callee = isMethod ? attributeOf(receiver, mention(function.field("attribute"))) : visit(function);

    Term call{Kind::Call, callee.is(Kind::Name) ? callee.text : "?"};
    call.line = node.line();
    checkSyntax(node.field("arguments"));
    const qsizetype firstLiteral = m_outline.literals.size();
    for (const SyntaxNode& argument : node.field("arguments").children()) {
        const bool hasKeyword = argument.is("keyword_argument");
        const QString keyword = hasKeyword                            ? argument.field("name").text()
                                : argument.type().ends_with("_splat") ? QString("*")
                                                                      : QString();
        call.keywords.append(keyword);
        call.items.append(hasKeyword ? visitNamed(argument.field("value"), keyword) : visit(argument));
        call.depth = std::max(call.depth, call.items.last().depth + 1);
    }
    m_outline.calls.append({call, receiver, standingOf(node)});
    // A fallback, or a text to look for, may never be used as it is.
    if (matchesWhole("getenv|get|replace|startswith", call.lastName()))
        markConditional(firstLiteral, {});
    if (call.text == "os.environ.update")
        m_outline.setVariables += call.keywords + call.argument({}, 0).keywords;
    if (call.text == "os.environ.setdefault" || call.text == "os.putenv")
        m_outline.setVariables.append(call.argument({}, 0).text);
    return resultOf(call, receiver);
}

Term OutlineReader::readString(const SyntaxNode& node)
{
    QString text;
    for (const StringPart& part : stringParts(node))
        text += part.interpolation.isNull() ? part.text : visit(part.interpolation.field("expression")).pattern();
    Term term = textTerm(text);
    m_outline.literals.append({term.text, {}, standingOf(node)});
    return term;
}

Term OutlineReader::readOperator(const SyntaxNode& node)
{
    const Term left = visit(node.field("left"));
    const Term right = visit(node.field("right"));
    const SyntaxNode operation = node.field("operator");
    if (left.is(Kind::Number) || right.is(Kind::Number) || (left.pattern() == unknownPart && !right.is(Kind::Text)))
        return {};
    if (operation.is("+"))
        return textTerm(left.pattern() + right.pattern());
    if (operation.is("/"))
        return textTerm(left.pattern() + u'/' + right.pattern());
    if (operation.is("%"))
        return textTerm(left.text.startsWith("%s")
                            ? right.items.value(0, right).pattern() + left.text.mid(2).section(u'%', 0, 0)
                            : left.pattern().section(u'%', 0, 0) + unknownPart);
    return {};
}

Term OutlineReader::readList(const SyntaxNode& node)
{
    Term list{Kind::List};
    for (const SyntaxNode& child : node.children()) {
        list.items.append(visit(child));
        list.depth = std::max(list.depth, list.items.last().depth + 1);
    }
    return list;
}

Term OutlineReader::readDict(const SyntaxNode& node)
{
    Term dict{Kind::Dict};
    for (const SyntaxNode& child : node.children()) {
        const QString key = child.is("pair") ? visit(child.field("key")).text : "*";
        dict.keywords.append(key);
        dict.items.append(child.is("pair") ? visitNamed(child.field("value"), key) : visit(child));
        dict.depth = std::max(dict.depth, dict.items.last().depth + 1);
    }
    return dict;
}

Term OutlineReader::readLogic(const SyntaxNode& node)
{
    const Term left = visit(node.field("left"));
    const QScopedValueRollback conditional(m_standing.isConditional, true);
    visit(node.field("right"));
    // The service always sets these, so a fallback after `or` is not used.
    return node.field("operator").is("or") && left.text.startsWith("{env:AIP_") ? left : Term();
}

} // namespace tw
