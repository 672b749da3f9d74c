#include "models/job/Tree.h"

#include "models/job/Text.h"

#include <QLocale>

namespace tw {
namespace {

const Tree& nullTree()
{
    static const Tree null;
    return null;
}

} // namespace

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
    for (const Tree& item : m_items)
        texts.append(item.text());
    return texts;
}

const Tree& Tree::operator[](const QString& key) const
{
    const qsizetype index = m_keys.indexOf(key);
    return index < 0 ? nullTree() : m_items[index];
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
            node = index >= 0 && index < node->size() ? &node->m_items[index] : &nullTree();
        else if (index != 0) // People write a lone value for a list of one.
            node = &nullTree();
    }
    return *node;
}

void Tree::append(Tree item)
{
    m_kind = Kind::List;
    m_items.push_back(std::move(item));
}

void Tree::append(const QString& key, Tree value)
{
    m_kind = Kind::Map;
    m_keys.append(key);
    m_items.push_back(std::move(value));
}

void Tree::set(const QString& key, Tree value)
{
    if (!isMap())
        *this = map();
    const qsizetype index = m_keys.indexOf(key);
    if (index < 0)
        append(key, std::move(value));
    else
        m_items[index] = std::move(value);
}

Tree Tree::take(const QString& key)
{
    const qsizetype index = m_keys.indexOf(key);
    if (index < 0)
        return {};
    Tree taken = std::move(m_items[index]);
    m_items.erase(m_items.begin() + index);
    m_keys.removeAt(index);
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
    m_items[m_keys.indexOf(key)].put(path.mid(dot + 1), std::move(value));
}

Tree Tree::remove(const QString& path)
{
    const qsizetype dot = path.indexOf(u'.');
    const qsizetype index = dot < 0 ? -1 : m_keys.indexOf(path.left(dot));
    Tree removed;
    if (index < 0) {
        removed = take(path);
    } else if (m_items[index].isMap() || m_items[index].isNull()) {
        removed = m_items[index].remove(path.mid(dot + 1));
        if (m_items[index].isEmpty())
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
    const QStringList own = m_keys;
    for (qsizetype i = 0; i < other.m_keys.size(); ++i) {
        const qsizetype index = own.indexOf(other.m_keys[i]);
        if (index < 0)
            append(other.m_keys[i], other.m_items[i]);
        else
            m_items[index].merge(other.m_items[i]);
    }
}

QStringList Tree::leafPaths() const
{
    QStringList paths;
    for (qsizetype i = 0; i < m_keys.size(); ++i) {
        const QStringList below = m_items[i].leafPaths();
        if (below.isEmpty())
            paths.append(m_keys[i]);
        for (const QString& path : below)
            paths.append(m_keys[i] + u'.' + path);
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
    if (m_keys == other.m_keys)
        return m_text == other.m_text && m_items == other.m_items;
    for (qsizetype i = 0; i < m_keys.size(); ++i) {
        if (!other.has(m_keys[i]) || m_items[i] != other[m_keys[i]])
            return false;
    }
    return true;
}

} // namespace tw
