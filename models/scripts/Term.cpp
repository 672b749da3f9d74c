#include "models/scripts/Term.h"

#include "models/base/Regex.h"

#include <QRegularExpression>

namespace tw {

Term Term::argument(const QString& keyword, qsizetype position) const
{
    if (!keyword.isEmpty() && has(keyword))
        return items[keywords.indexOf(keyword)];
    return positional().value(position);
}

QList<Term> Term::positional() const
{
    QList<Term> given;
    for (qsizetype i = 0; i < keywords.size() && keywords[i].isEmpty(); ++i)
        given.append(items[i]);
    return given;
}

QString Term::pattern() const
{
    if (is(Kind::Text) || is(Kind::Pattern) || is(Kind::Number))
        return text;
    // An attribute of the parsed arguments, under one of their usual names.
    if (is(Kind::Name)
        && matchesWhole(R"((.*\.parse_(known_)?args\(\)|\??(args|opts?)|absl\.flags\.FLAGS)\.\w+)", text))
        return "{option:" + lastName() + u'}';
    if (is(Kind::Name) && matchesWhole(R"(\?\w+|[\w.]+\.[A-Z]\w*)", text))
        return "{name:" + text + u'}';
    return unknownPart;
}

Term textTerm(const QString& text)
{
    constexpr qsizetype longest = 2000;
    if (text.size() > longest)
        return {Term::Kind::Pattern, text.first(longest) + unknownPart};
    const bool hasParts =
        text.contains(unknownPart) || text.contains("{env:") || text.contains("{option:") || text.contains("{name:");
    return {hasParts ? Term::Kind::Pattern : Term::Kind::Text, text};
}

Term resultOf(const Term& call, const Term& receiver)
{
    static const QStringList joining{"os.path.join", "pathlib.Path", "str", "os.path.expanduser"};
    static const QRegularExpression formatField(R"(\{[^{}]*\})");

    if (call.text == "os.getenv" || call.text == "os.environ.get") {
        const Term name = call.argument("key", 0);
        return name.is(Term::Kind::Text) ? textTerm("{env:" + name.text + u'}') : Term();
    }
    if (joining.contains(call.text)) {
        QStringList parts;
        for (const Term& part : call.items)
            parts.append(part.pattern());
        return textTerm(parts.join(u'/'));
    }
    if (receiver.is(Term::Kind::Text) && call.lastName() == "format") {
        const QString first = receiver.text.startsWith("{}") ? call.argument({}, 0).pattern() : QString();
        return textTerm(first + receiver.text.mid(first.isEmpty() ? 0 : 2).replace(formatField, unknownPart));
    }
    return call;
}

} // namespace tw
