#include "models/formats/Python.h"

#include "models/formats/Escaping.h"

namespace tw {
namespace {

QString pythonLiteral(const Tree& node, const QString& indent, const QString& variableKey, const QString& variable)
{
    switch (node.kind()) {
    case Tree::Kind::Null:
        return "None";
    case Tree::Kind::Bool:
        return node.isTrue() ? "True" : "False";
    case Tree::Kind::Number:
        return node.numberText();
    case Tree::Kind::String:
        return pythonQuote(node.text());
    case Tree::Kind::List:
    case Tree::Kind::Map:
        break;
    }
    const QString brackets = node.isList() ? "[]" : "{}";
    if (node.size() == 0)
        return brackets;
    const QString inner = indent + "    ";
    QString text = brackets.first(1) + u'\n';
    for (qsizetype i = 0; i < node.size(); ++i) {
        const bool isVariable = node.isMap() && !variable.isEmpty() && node.keys()[i] == variableKey;
        text += inner + (node.isMap() ? pythonQuote(node.keys()[i]) + ": " : QString());
        text += (isVariable ? variable : pythonLiteral(node.items()[i], inner, {}, {})) + ",\n";
    }
    return text + indent + brackets.last(1);
}

} // namespace

QString writePython(const Tree& tree, const QString& variableKey, const QString& variable)
{
    return pythonLiteral(tree, {}, variableKey, variable);
}

QString pythonQuote(const QString& text)
{
    return doubleQuoted(text);
}

} // namespace tw
