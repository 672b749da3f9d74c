#pragma once

#include "models/base/Result.h"

#include <QByteArray>
#include <QList>

#include <tree_sitter/api.h>

#include <memory>
#include <string_view>

namespace tw {

/// Readers go no deeper into a syntax tree than this.
constexpr int maxSyntaxDepth = 250;

/// A place in a parsed file, valid as long as its PythonSource. The types and fields are tree-sitter-python's.
/// A null node has no type, text or children.
class SyntaxNode {
public:
    SyntaxNode() = default;
    SyntaxNode(TSNode node, const char* source) : m_node(node), m_source(source) {}

    bool isNull() const { return m_node.id == nullptr; }
    std::string_view type() const { return isNull() ? "" : ts_node_type(m_node); }
    bool is(std::string_view name) const { return type() == name; }
    bool hasError() const { return !isNull() && ts_node_has_error(m_node); }
    bool isMissing() const { return !isNull() && ts_node_is_missing(m_node); }

    SyntaxNode field(std::string_view name) const;
    /// Without keywords, punctuation and comments.
    QList<SyntaxNode> children() const { return childrenWhere(true); }
    /// With keywords and punctuation.
    QList<SyntaxNode> tokens() const { return childrenWhere(false); }
    SyntaxNode firstChild() const { return children().value(0); }

    std::string_view bytes() const;
    QString text() const;
    int line() const { return isNull() ? 0 : int(ts_node_start_point(m_node).row) + 1; }
    int lastLine() const { return isNull() ? 0 : int(ts_node_end_point(m_node).row) + 1; }
    int column() const { return isNull() ? 0 : int(ts_node_start_point(m_node).column); }

private:
    QList<SyntaxNode> childrenWhere(bool onlyNamed) const;

    TSNode m_node{};
    const char* m_source = nullptr;
};

/// Python text and its syntax tree. Copies share both. Text with mistakes still gives a tree.
class PythonSource {
public:
    /// Fails only if parsing takes too long, as it can for a large text that is not Python.
    static Result<PythonSource> parse(const QString& text);

    SyntaxNode root() const { return {ts_tree_root_node(m_tree.get()), m_text.constData()}; }

private:
    QByteArray m_text;
    std::shared_ptr<TSTree> m_tree;
};

/// A piece of a string literal: text, or the `interpolation` node of an f-string.
struct StringPart {
    QString text;
    SyntaxNode interpolation;
};

/// The pieces of a `string` or `concatenated_string`, with escapes worked out.
QList<StringPart> stringParts(const SyntaxNode& node);

} // namespace tw
