#include "models/job/Tree.h"

#include "models/job/Text.h"

#include <QHash>
#include <QLocale>

namespace tw {
namespace {

const Tree& nullTree()
{
    static const Tree null;
    return null;
}

} // namespace

struct Tree::Children {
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

Tree::Children& Tree::ownChildren()
{
    if (m_children.use_count() != 1)
        m_children = m_children ? std::make_shared<Children>(*m_children) : std::make_shared<Children>();
    return *m_children;
}

Tree& Tree::item(qsizetype index)
{
    return ownChildren().items.at(size_t(index));
}

Tree* Tree::find(const QString& path)
{
    if (&at(path) == &nullTree())
        return nullptr;
    Tree* node = this;
    for (const QString& step : path.split(u'.', Qt::SkipEmptyParts)) {
        const qsizetype bracket = step.indexOf(u'[');
        node = &node->item(node->indexOf(step.left(bracket)));
        if (bracket >= 0 && node->isList())
            node = &node->item(step.mid(bracket + 1).chopped(1).toInt());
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

const Tree& Tree::at(const QString& path) const
{
    const Tree* node = this;
    for (const QString& step : path.split(u'.', Qt::SkipEmptyParts)) {
        const qsizetype bracket = step.indexOf(u'[');
        node = &(*node)[step.left(bracket)];
        if (bracket < 0)
            continue;
        const qsizetype index = step.mid(bracket + 1).chopped(1).toInt();
        if (node->isList())
            node = index >= 0 && index < node->size() ? &node->items()[index] : &nullTree();
        else if (index != 0) // People write a lone value for a list of one.
            node = &nullTree();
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
    if (index < 0)
        return {};
    Children& children = ownChildren();
    Tree taken = std::move(children.items[index]);
    children.items.erase(children.items.begin() + index);
    children.keys.removeAt(index);
    children.index.clear();
    children.updateIndex();
    return taken;
}

void Tree::put(const QString& path, Tree value)
{
    if (value.isEmpty())
        return;
    const qsizetype dot = path.indexOf(u'.');
    if (dot < 0) {
        set(path, std::move(value));
        return;
    }
    const QString key = path.left(dot);
    if (!has(key))
        set(key, map());
    item(indexOf(key)).put(path.mid(dot + 1), std::move(value));
}

Tree Tree::remove(const QString& path)
{
    const qsizetype dot = path.indexOf(u'.');
    const qsizetype index = dot < 0 ? -1 : indexOf(path.left(dot));
    Tree removed;
    if (index < 0) {
        removed = take(path);
    } else if (items()[index].isMap() || items()[index].isNull()) {
        removed = item(index).remove(path.mid(dot + 1));
        if (items()[index].isEmpty())
            take(path.left(dot));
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

QStringList Tree::leafPaths() const
{
    QStringList paths;
    for (qsizetype i = 0; i < keys().size(); ++i) {
        const QStringList below = items()[i].leafPaths();
        if (below.isEmpty())
            paths.append(keys()[i]);
        for (const QString& path : below)
            paths.append(keys()[i] + u'.' + path);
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
