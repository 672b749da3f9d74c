#pragma once

#include "models/job/TreePath.h"

#include <QHash>
#include <QSharedData>

#include <vector>

namespace tw {

/// An ordered document: what every format reads and writes. Copies share their children.
class Tree {
public:
    enum class Kind { Null, Bool, Number, String, List, Map };

    Tree() = default;
    static Tree string(const QString& text);
    static Tree number(qint64 value);
    static Tree boolean(bool value);
    /// A scalar that keeps its spelling, so that `2.10` can still be read as text.
    static Tree scalar(Kind kind, const QString& spelling);
    static Tree list();
    static Tree list(const QStringList& strings);
    static Tree map();

    Kind kind() const { return m_kind; }
    bool isNull() const { return m_kind == Kind::Null; }
    bool isList() const { return m_kind == Kind::List; }
    bool isMap() const { return m_kind == Kind::Map; }
    bool isScalar() const { return !isNull() && !isList() && !isMap(); }
    /// Null, an empty string, or a collection with nothing in it.
    bool isEmpty() const { return m_text.isEmpty() && size() == 0; }

    const QString& text() const { return m_text; }
    bool isTrue() const;
    /// A number as JSON, YAML 1.1 and Python all read it.
    QString numberText() const;
    QStringList strings() const;

    /// The items of a list, or the values of a map.
    const std::vector<Tree>& items() const;
    const QStringList& keys() const;
    qsizetype size() const { return qsizetype(items().size()); }
    bool has(const QString& key) const { return indexOf(key) >= 0; }
    /// A null tree where there is no such child.
    const Tree& operator[](const QString& key) const;
    const Tree& at(const TreePath& path) const;

    /// The node at `path`, to change; null where there is none.
    Tree* find(const TreePath& path);
    Tree& item(qsizetype index);

    void append(Tree item);
    /// Adds a key that the caller knows to be new.
    void append(const QString& key, Tree value);
    void set(const QString& key, Tree value);
    Tree take(const QString& key);

    /// Sets the node, unless `value` is empty: what is unset is never written. It adds missing keys, but not list
    /// items.
    void put(const TreePath& path, Tree value);
    void put(const TreePath& path, const QString& text) { put(path, string(text)); }
    /// Removes the node, and the keys that this leaves empty.
    Tree remove(const TreePath& path);
    /// Adds what `other` has and this lacks.
    void merge(const Tree& other);
    /// Gives this node and all below it one line.
    void setLines(int newLine);
    /// The paths of everything that is not itself a map with keys.
    QList<TreePath> leafPaths() const;

    /// Compares content; key order, lines and quoting don't count.
    bool operator==(const Tree& other) const;

    int line = 0;
    bool quoted = false;

private:
    struct Children;

    qsizetype indexOf(const QString& key) const;
    qsizetype indexOf(const TreePath::Segment& segment) const;
    Tree takeAt(qsizetype index);
    Children& ownChildren();

    Kind m_kind = Kind::Null;
    QString m_text;
    QExplicitlySharedDataPointer<Children> m_children;
};

struct Tree::Children : QSharedData {
    QStringList keys;
    std::vector<Tree> items;
    QHash<QString, qsizetype> index; ///< Only for a large map, in which a search for each key would be quadratic.

    void updateIndex()
    {
        constexpr qsizetype smallMap = 32;
        for (qsizetype i = index.size(); keys.size() > smallMap && i < keys.size(); ++i)
            index.insert(keys.at(i), i);
    }
};

} // namespace tw
