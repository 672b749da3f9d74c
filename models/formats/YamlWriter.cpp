#include "models/base/Text.h"
#include "models/formats/Escaping.h"
#include "models/formats/Yaml.h"

#include <QStringBuilder>

namespace tw {
namespace {

class YamlWriter {
public:
    explicit YamlWriter(QHash<QString, int>* lines) : m_lines(lines) {}

    /// `lead` replaces the indent of the first line, which a list's dash shares.
    void writeChildren(const Tree& node, const QString& indent, QString lead, const QString& path)
    {
        for (qsizetype i = 0; i < node.size(); ++i) {
            const Tree& child = node.items()[i];
            const QString childPath = m_lines ? pathOf(node, i, path) : QString();
            if (m_lines)
                m_lines->insert(childPath, m_line);
            m_text += lead;
            if (node.isList())
                m_text += u'-';
            else
                m_text.append(yamlQuote(node.keys()[i])).append(u':');
            if (child.size() == 0) {
                m_text.append(u' ').append(scalarText(child));
                endLine();
            } else if (node.isList()) {
                writeChildren(child, indent + "  ", " ", childPath);
            } else {
                endLine();
                writeChildren(child, indent + "  ", indent + "  ", childPath);
            }
            lead = indent;
        }
    }

    const QString& text() const { return m_text; }

    static QString scalarText(const Tree& node)
    {
        switch (node.kind()) {
        case Tree::Kind::Bool:
            return node.isTrue() ? "true" : "false";
        case Tree::Kind::Number:
            return node.numberText();
        case Tree::Kind::String:
            return yamlQuote(node.text());
        case Tree::Kind::List:
            return "[]";
        case Tree::Kind::Map:
            return "{}";
        case Tree::Kind::Null:
            break;
        }
        return "null";
    }

private:
    void endLine()
    {
        m_text += u'\n';
        ++m_line;
    }

    static QString pathOf(const Tree& parent, qsizetype index, const QString& path)
    {
        if (parent.isList())
            return path % u'[' % QString::number(index) % u']';
        return path.isEmpty() ? parent.keys()[index] : path + u'.' + parent.keys()[index];
    }

    QString m_text;
    int m_line = 1;
    QHash<QString, int>* m_lines;
};

} // namespace

QString yamlQuote(const QString& text)
{
    // Not a pattern, since this runs for every value at every edit.
    const auto isLetter = [](QChar c) { return c.unicode() < 128 && c.isLetter(); };
    const auto isSafe = [](QChar c) {
        return c.unicode() < 128 && (c.isLetterOrNumber() || QStringView(u"_./@=+:-").contains(c));
    };
    static const QStringList keywords{"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
    const qsizetype first = text.startsWith(u"--") ? 2 : 0;
    const bool plain = first < text.size() && (isLetter(text[first]) || text[0] == u'/')
                       && std::all_of(text.begin(), text.end(), isSafe) && !text.endsWith(u':')
                       && (text.size() > 5 || !keywords.contains(text, Qt::CaseInsensitive));
    return plain ? text : doubleQuoted(text);
}

QString writeYaml(const Tree& tree, QHash<QString, int>* lines)
{
    if (tree.size() == 0)
        return YamlWriter::scalarText(tree) + u'\n';
    YamlWriter writer(lines);
    writer.writeChildren(tree, {}, {}, {});
    return writer.text();
}

} // namespace tw
