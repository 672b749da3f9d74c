#pragma once

#include <QStringList>

namespace tw {

/// Where a node stands in a Tree, as a list of keys and list positions. A key may hold any character.
class TreePath {
public:
    struct Segment {
        QString key;
        qsizetype index = -1; ///< From zero up for an item of a list, which has no key.

        bool isIndex() const { return index >= 0; }
        bool operator==(const Segment&) const = default;
    };

    TreePath() = default;
    /// Reads `a.b[0].c`. That is for paths that we wrote; add a user's key with `child`, since it may hold a dot.
    TreePath(const QString& dotted);
    TreePath(const char* dotted) : TreePath(QString(dotted)) {}

    const QList<Segment>& segments() const { return m_segments; }
    qsizetype size() const { return m_segments.size(); }
    bool isEmpty() const { return m_segments.isEmpty(); }
    bool startsWith(const TreePath& prefix) const { return first(prefix.size()) == prefix; }
    /// Whether it leads through a list.
    bool hasIndex() const { return beforeFirstIndex().size() < size(); }
    QString firstKey() const { return m_segments.value(0).key; }
    QString lastKey() const;

    TreePath child(const QString& key) const;
    /// The path itself if `index` is below zero.
    TreePath item(qsizetype index) const;
    TreePath operator/(const TreePath& below) const { return fromSegments(m_segments + below.m_segments); }
    TreePath first(qsizetype count) const { return fromSegments(m_segments.mid(0, count)); }
    TreePath withoutFirst(qsizetype count = 1) const { return fromSegments(m_segments.mid(count)); }
    TreePath parent() const { return first(size() - 1); }
    TreePath beforeFirstIndex() const;

    /// `a.b[0].c`, for people to read.
    QString toString() const;

    bool operator==(const TreePath&) const = default;

private:
    static TreePath fromSegments(QList<Segment> segments);

    QList<Segment> m_segments;
};

QStringList toStrings(const QList<TreePath>& paths);

} // namespace tw
