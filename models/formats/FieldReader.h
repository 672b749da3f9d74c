#pragma once

#include "models/base/Result.h"
#include "models/job/Job.h"

namespace tw {

/// Takes known fields out of a mapping; what remains has no form. Throws Failure where a value has the wrong shape.
class FieldReader {
public:
    /// `name` is what messages call the mapping.
    FieldReader(Tree mapping, const TreePath& name);

    bool has(const TreePath& path) const { return !m_tree.at(path).isNull(); }
    const Tree& peek(const TreePath& path) const { return m_tree.at(path); }
    Tree tree(const TreePath& path);
    FieldReader child(const TreePath& path) { return {tree(path), path}; }
    QString text(const TreePath& path);
    Count count(const TreePath& path) { return Count::fromText(text(path)); }
    /// A lone value counts as a list of one.
    std::vector<Tree> items(const TreePath& path);
    QStringList texts(const TreePath& path);
    /// From a mapping of names to values.
    QList<NamedValue> mapping(const TreePath& path);
    /// From a list of `name` and `value` entries.
    QList<NamedValue> pairs(const TreePath& path);

    /// Null when everything was taken.
    Tree rest() const { return m_tree.isEmpty() ? Tree() : m_tree; }
    /// Refuses whatever was not taken.
    void expectEnd() const;

private:
    Tree m_tree;
};

/// The entries with a name, as a list of `name` and `value`.
Tree pairsTree(const QList<NamedValue>& pairs, bool keepsUnnamed = false);
/// The entries of such a list, whole or not.
QList<NamedValue> pairsIn(const Tree& list);

/// The entries with a name, as a mapping.
Tree mappingTree(const QList<NamedValue>& pairs);

/// Respells keys, except those under `labels`, which are the user's own text.
Tree withCamelCaseKeys(const Tree& tree);
Tree withSnakeCaseKeys(const Tree& tree);

} // namespace tw
