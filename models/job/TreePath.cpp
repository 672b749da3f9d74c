#include "models/job/TreePath.h"

namespace tw {

TreePath::TreePath(const QString& dotted)
{
    for (const QString& part : dotted.split(u'.', Qt::SkipEmptyParts)) {
        const qsizetype bracket = part.indexOf(u'[');
        m_segments.append(Segment{.key = part.left(bracket)});
        if (bracket >= 0)
            m_segments.append(Segment{.index = part.sliced(bracket + 1).remove(u']').toInt()});
    }
}

TreePath TreePath::fromSegments(QList<Segment> segments)
{
    TreePath path;
    path.m_segments = std::move(segments);
    return path;
}

QString TreePath::lastKey() const
{
    const auto found =
        std::find_if(m_segments.rbegin(), m_segments.rend(), [](const Segment& segment) { return !segment.isIndex(); });
    return found == m_segments.rend() ? QString() : found->key;
}

TreePath TreePath::child(const QString& key) const
{
    return fromSegments(m_segments + QList<Segment>{{.key = key}});
}

TreePath TreePath::item(qsizetype index) const
{
    return index < 0 ? *this : fromSegments(m_segments + QList<Segment>{{.index = index}});
}

TreePath TreePath::beforeFirstIndex() const
{
    const auto found =
        std::find_if(m_segments.begin(), m_segments.end(), [](const Segment& segment) { return segment.isIndex(); });
    return first(found - m_segments.begin());
}

QString TreePath::toString() const
{
    QString text;
    for (const Segment& segment : m_segments) {
        if (segment.isIndex())
            text += u'[' + QString::number(segment.index) + u']';
        else
            text += text.isEmpty() ? segment.key : u'.' + segment.key;
    }
    return text;
}

QStringList toStrings(const QList<TreePath>& paths)
{
    QStringList texts;
    for (const TreePath& path : paths)
        texts.append(path.toString());
    return texts;
}

} // namespace tw
