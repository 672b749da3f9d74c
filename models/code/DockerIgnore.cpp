#include "models/code/DockerIgnore.h"

#include "models/base/Platform.h"
#include "models/base/Regex.h"

namespace tw {

QRegularExpression dockerPattern(const QString& pattern)
{
    // An escaped character, **/, **, a class in brackets, or any one character.
    static const QRegularExpression token(R"(\\.|\*\*+/?|\[[^\]]+\]|.)");
    QString expression;
    for (const auto& match : token.globalMatch(pattern)) {
        const QString part = match.captured();
        if (part.startsWith("**"))
            expression += part.endsWith(u'/') ? "(?:.*/)?" : ".*";
        else if (part == "*" || part == "?")
            expression += part == "*" ? "[^/]*" : "[^/]";
        else if (part.size() > 2 && part.startsWith(u'['))
            expression += part;
        else
            expression += QRegularExpression::escape(part.mid(part.size() > 1 && part.startsWith(u'\\') ? 1 : 0));
    }
    const QRegularExpression compiled(pattern == "." ? QString() : "^" + expression + "(?=/|$)");
    return compiled.isValid() ? compiled : QRegularExpression("(?!)");
}

bool hasDockerWildcard(const QString& pattern)
{
    return !matchesWhole(R"([^*?\[\\]*)", pattern);
}

DockerIgnore::DockerIgnore(const QString& text)
{
    for (const QString& line : text.split(u'\n')) {
        const bool restores = line.trimmed().startsWith(u'!');
        const QString pattern = cleanLinuxPath(u'/' + line.trimmed().mid(restores ? 1 : 0).trimmed()).mid(1);
        if (line.startsWith(u'#') || pattern.isEmpty())
            continue;
        m_lines.append({dockerPattern(pattern), restores});
        if (restores)
            m_plainPaths.clear();
        else if (!hasDockerWildcard(pattern))
            m_plainPaths.append(pattern);
    }
}

bool DockerIgnore::ignores(const QString& path) const
{
    bool isIgnored = false;
    for (const Line& line : m_lines) {
        if (line.restores == isIgnored && path.contains(line.pattern))
            isIgnored = !line.restores;
    }
    return isIgnored;
}

} // namespace tw
