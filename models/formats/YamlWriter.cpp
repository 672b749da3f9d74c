#include "models/formats/Escaping.h"
#include "models/formats/Yaml.h"
#include "models/job/Text.h"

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
                m_lines->insert(childPath, int(m_text.size()) + 1);
            const QString head = lead + (node.isList() ? QString("-") : yamlQuote(node.keys()[i]) + u':');
            if (child.size() == 0) {
                m_text.append(head + u' ' + scalarText(child));
            } else if (node.isList()) {
                writeChildren(child, indent + "  ", head + u' ', childPath);
            } else {
                m_text.append(head);
                writeChildren(child, indent + "  ", indent + "  ", childPath);
            }
            lead = indent;
        }
    }

    QString text() const { return m_text.join(u'\n') + u'\n'; }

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
    static QString pathOf(const Tree& parent, qsizetype index, const QString& path)
    {
        if (parent.isList())
            return path + u'[' + QString::number(index) + u']';
        return path.isEmpty() ? parent.keys()[index] : path + u'.' + parent.keys()[index];
    }

    QStringList m_text;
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
