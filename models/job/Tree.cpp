#include "models/job/Tree.h"

#include "models/base/Text.h"

#include <QHash>
#include <QLocale>

namespace tw {
namespace {

const Tree& nullTree()
{
    static const Tree null;
    return null;
}

/// People write a lone value for a list of one.
bool isLoneItem(const Tree& node, const TreePath::Segment& segment)
{
    return segment.index == 0 && !node.isList();
}

} // namespace

const std::vector<Tree>& Tree::items() const
{
    static const std::vector<Tree> none;
    return m_children ? m_children->items : none;
}

const QStringList& Tree::keys() const
{
    static const QStringList none;
    return m_children ? m_children->keys : none;
}

qsizetype Tree::indexOf(const QString& key) const
{
    return m_children && !m_children->index.isEmpty() ? m_children->index.value(key, -1) : keys().indexOf(key);
}

/// Below zero where there is no such child.
qsizetype Tree::indexOf(const TreePath::Segment& segment) const
{
    if (!segment.isIndex())
        return indexOf(segment.key);
    return isList() && segment.index < size() ? segment.index : -1;
}

Tree::Children& Tree::ownChildren()
{
    if (!m_children)
        m_children.reset(new Children);
    m_children.detach();
    return *m_children;
}

Tree& Tree::item(qsizetype index)
{
    return ownChildren().items.at(size_t(index));
}

Tree* Tree::find(const TreePath& path)
{
    if (&at(path) == &nullTree())
        return nullptr;
    Tree* node = this;
    for (const TreePath::Segment& segment : path.segments()) {
        if (!isLoneItem(*node, segment))
            node = &node->item(node->indexOf(segment));
    }
    return node;
}

void Tree::setLines(int newLine)
{
    line = newLine;
    for (qsizetype i = 0; i < size(); ++i)
        item(i).setLines(newLine);
}

Tree Tree::scalar(Kind kind, const QString& spelling)
{
    Tree tree;
    tree.m_kind = kind;
    tree.m_text = spelling;
    return tree;
}

Tree Tree::string(const QString& text)
{
    return scalar(Kind::String, text);
}

Tree Tree::number(qint64 value)
{
    return scalar(Kind::Number, QString::number(value));
}

Tree Tree::boolean(bool value)
{
    return scalar(Kind::Bool, value ? "true" : "false");
}

Tree Tree::list()
{
    return scalar(Kind::List, {});
}

Tree Tree::list(const QStringList& strings)
{
    Tree tree = list();
    for (const QString& text : strings)
        tree.append(string(text));
    return tree;
}

Tree Tree::map()
{
    return scalar(Kind::Map, {});
}

bool Tree::isTrue() const
{
    return isScalar() && matchesWhole("(?i)true|yes|on", m_text);
}

QString Tree::numberText() const
{
    if (matchesWhole(R"(-?(0|[1-9]\d*)(\.\d+)?)", m_text))
        return m_text;
    QString text = QString::number(QString(m_text).remove(u'_').toDouble(), 'g', QLocale::FloatingPointShortest);
    const qsizetype exponent = text.indexOf(u'e');
    if (exponent >= 0 && !text.contains(u'.'))
        text.insert(exponent, ".0"); // YAML 1.1 needs the dot.
    return text;
}

QStringList Tree::strings() const
{
    QStringList texts;
    for (const Tree& item : items())
        texts.append(item.text());
    return texts;
}

const Tree& Tree::operator[](const QString& key) const
{
    const qsizetype index = indexOf(key);
    return index < 0 ? nullTree() : items()[index];
}

const Tree& Tree::at(const TreePath& path) const
{
    const Tree* node = this;
    for (const TreePath::Segment& segment : path.segments()) {
        if (isLoneItem(*node, segment))
            continue;
        const qsizetype index = node->indexOf(segment);
        if (index < 0)
            return nullTree();
        node = &node->items()[index];
    }
    return *node;
}

void Tree::append(Tree item)
{
    m_kind = Kind::List;
    ownChildren().items.push_back(std::move(item));
}

void Tree::append(const QString& key, Tree value)
{
    m_kind = Kind::Map;
    Children& children = ownChildren();
    children.keys.append(key);
    children.items.push_back(std::move(value));
    children.updateIndex();
}

void Tree::set(const QString& key, Tree value)
{
    if (!isMap())
        *this = map();
    const qsizetype index = indexOf(key);
    if (index < 0)
        append(key, std::move(value));
    else
        item(index) = std::move(value);
}

Tree Tree::take(const QString& key)
{
    const qsizetype index = indexOf(key);
    return index < 0 ? Tree() : takeAt(index);
}

Tree Tree::takeAt(qsizetype index)
{
    Children& children = ownChildren();
    Tree taken = std::move(children.items[index]);
    children.items.erase(children.items.begin() + index);
    if (isMap())
        children.keys.removeAt(index);
    children.index.clear();
    children.updateIndex();
    return taken;
}

void Tree::put(const TreePath& path, Tree value)
{
    if (value.isEmpty())
        return;
    if (path.isEmpty()) {
        *this = std::move(value);
        return;
    }
    const TreePath::Segment& segment = path.segments().first();
    if (!segment.isIndex() && !has(segment.key))
        set(segment.key, map());
    if (isLoneItem(*this, segment))
        put(path.withoutFirst(), std::move(value));
    else if (const qsizetype index = indexOf(segment); index >= 0)
        item(index).put(path.withoutFirst(), std::move(value));
}

Tree Tree::remove(const TreePath& path)
{
    if (path.isEmpty())
        return {};
    const TreePath::Segment& segment = path.segments().first();
    if (isLoneItem(*this, segment))
        return path.size() == 1 ? std::exchange(*this, {}) : remove(path.withoutFirst());

    const qsizetype index = indexOf(segment);
    Tree removed;
    if (index >= 0 && path.size() == 1) {
        removed = takeAt(index);
    } else if (index >= 0) {
        const bool wasEmptyValue = items()[index].isEmpty() && !items()[index].isMap() && !items()[index].isNull();
        removed = item(index).remove(path.withoutFirst());
        // An emptied item of a list stays, since its position can have a meaning.
        if (isMap() && items()[index].isEmpty() && !wasEmptyValue)
            takeAt(index);
    }
    if (isMap() && isEmpty())
        m_kind = Kind::Null;
    return removed;
}

void Tree::merge(const Tree& other)
{
    if (isNull()) {
        *this = other;
        return;
    }
    if (!isMap())
        return;

    for (qsizetype i = 0; i < other.keys().size(); ++i) {
        const qsizetype index = indexOf(other.keys()[i]);
        if (index < 0)
            append(other.keys()[i], other.items()[i]);
        else
            item(index).merge(other.items()[i]);
    }
}

QList<TreePath> Tree::leafPaths() const
{
    QList<TreePath> paths;
    for (qsizetype i = 0; i < keys().size(); ++i) {
        const TreePath own = TreePath().child(keys()[i]);
        const QList<TreePath> below = items()[i].leafPaths();
        if (below.isEmpty())
            paths.append(own);
        for (const TreePath& path : below)
            paths.append(own / path);
    }
    return paths;
}

bool Tree::operator==(const Tree& other) const
{
    if (m_kind != other.m_kind || size() != other.size())
        return false;
    if (m_kind == Kind::Bool)
        return isTrue() == other.isTrue();
    if (m_kind == Kind::Number)
        return m_text == other.m_text || numberText().toDouble() == other.numberText().toDouble();
    if (keys() == other.keys())
        return m_text == other.m_text && items() == other.items();
    for (qsizetype i = 0; i < keys().size(); ++i) {
        if (!other.has(keys()[i]) || items()[i] != other[keys()[i]])
            return false;
    }
    return true;
}

} // namespace tw
