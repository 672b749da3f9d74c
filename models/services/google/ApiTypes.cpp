#include "models/services/google/ApiTypes.h"

#include "models/base/Regex.h"

namespace tw {
namespace {

Tree::Kind scalarKindFor(const Tree& node, const QString& type)
{
    if (type == "string")
        return Tree::Kind::String;
    if (type == "boolean" && matchesWhole("(?i)true|false", node.text()))
        return Tree::Kind::Bool;
    if (type == "double" && matchesWhole(R"(-?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?)", node.text()))
        return Tree::Kind::Number;
    return node.kind();
}

void replaceScalar(Tree& node, Tree::Kind kind, const QString& text)
{
    Tree typed = Tree::scalar(kind, text);
    typed.line = node.line;
    typed.quoted = node.quoted;
    node = typed;
}

void applyType(Tree& node, const QString& type, const Schema& schema)
{
    if (type.startsWith(u'[')) {
        const QString itemType = type.mid(1).chopped(1);
        if (!node.isList())
            return applyType(node, itemType, schema);
        for (qsizetype i = 0; i < node.size(); ++i)
            applyType(node.item(i), itemType, schema);
    } else if (node.isScalar()) {
        replaceScalar(node, scalarKindFor(node, type), node.text());
    } else if (type == "duration" && node.size() == 1 && matchesWhole(R"(\d+)", node["seconds"].text())) {
        replaceScalar(node, Tree::Kind::String, node["seconds"].text() + u's');
    } else if (const auto fields = schema.types.constFind(type); fields != schema.types.cend() && node.isMap()) {
        for (qsizetype i = 0; i < node.size(); ++i)
            applyType(node.item(i), fields->value(node.keys()[i]), schema);
    }
}

} // namespace

Tree withApiTypes(const Tree& body, const Schema& schema, const QString& kind)
{
    Tree typed = body;
    applyType(typed, schema.roots.value(kind), schema);
    return typed;
}

} // namespace tw
