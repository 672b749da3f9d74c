#include "models/formats/Toml.h"

#include "models/base/Text.h"

#include <toml++/toml.h>

namespace tw {
namespace {

Tree treeFromToml(const toml::node& node)
{
    Tree tree;
    if (const toml::table* table = node.as_table()) {
        tree = Tree::map();
        for (const auto& [key, value] : *table)
            tree.append(QString::fromUtf8(key.data(), qsizetype(key.length())), treeFromToml(value));
    } else if (const toml::array* array = node.as_array()) {
        tree = Tree::list();
        for (const toml::node& item : *array)
            tree.append(treeFromToml(item));
    } else if (const auto* text = node.as_string()) {
        tree = Tree::string(QString::fromStdString(text->get()));
    } else if (const auto* flag = node.as_boolean()) {
        tree = Tree::boolean(flag->get());
    } else if (node.is_number()) {
        tree = Tree::scalar(Tree::Kind::Number, QString::number(node.value_or(0.0)));
    }
    tree.line = int(node.source().begin.line);
    return tree;
}

} // namespace

Result<Tree> readToml(const QString& text)
{
    try {
        return treeFromToml(toml::parse(text.toStdString()));
    } catch (const toml::parse_error& error) {
        return failure(tr("This is not valid TOML: %1.").arg(excerpt(error.what())), int(error.source().begin.line));
    }
}

} // namespace tw
