#include "models/scripts/PythonExpressions.h"

#include "models/base/Text.h"
#include "models/formats/SourceText.h"
#include "models/scripts/ShellScanner.h"

#include <QRegularExpression>

namespace tw {
namespace {

using PythonKind = PythonToken::Kind;

/// As Python's `str` gives it.
QString strOf(const Tree& value)
{
    if (value.isNull() || value.kind() == Tree::Kind::Bool)
        return value.isNull() ? "None" : value.isTrue() ? "True" : "False";
    return value.text();
}

bool isInteger(const Tree& value)
{
    return value.kind() == Tree::Kind::Number && matchesWhole(R"(-?\d{1,9})", value.text());
}

void addAll(Tree& map, const Tree& more)
{
    for (qsizetype i = 0; i < more.keys().size(); ++i)
        map.set(more.keys()[i], more.items()[i]);
}

} // namespace

const PythonToken& PythonExpressions::take()
{
    const PythonToken& token = peek();
    m_at = std::min(m_at + 1, m_tokens.size() - 1);
    return token;
}

bool PythonExpressions::accept(const char* spelling)
{
    if (!peek().is(spelling))
        return false;
    take();
    return true;
}

void PythonExpressions::charge(const Tree& value, qsizetype depth)
{
    m_characters += value.text().size();
    if (++m_nodes > maxNodes || m_characters > maxSourceBytes || depth > maxNesting)
        throw Failure{tw::tr("The file holds more than %1 values, 5 MB or %2 levels, with its variables put in.")
                          .arg(formatNumber(maxNodes))
                          .arg(maxNesting),
                      peek().line, true};
    for (const Tree& item : value.items())
        charge(item, depth + 1);
}

PythonExpressions::Value PythonExpressions::variable(const QString& name)
{
    const auto found = variables.constFind(name);
    if (found == variables.cend())
        return std::nullopt;
    charge(*found, m_depth);
    return *found;
}

bool PythonExpressions::atEndOfExpression() const
{
    const PythonToken& next = peek();
    return next.kind >= PythonKind::LineEnd
           || (next.kind == PythonKind::Operator && QStringView(u",:;=)]}").contains(next.text[0]) && next.text != "==")
           || (m_inDictionaryValue && next.isText() && peek(1).is(":"));
}

Tree PythonExpressions::blankFrom(qsizetype first)
{
    constexpr qsizetype longest = 80;
    const qsizetype start = m_tokens[first].start;
    const qsizetype length = std::max<qsizetype>(0, m_tokens[std::max(first, m_at - 1)].end - start);
    QString source = m_text.mid(start, std::min(length, longest)).simplified();
    if (length > longest)
        source += QString("… line %1").arg(m_tokens[first].line);
    return Tree::string(*blanks.insert(u'{' + source + u'}'));
}

Tree PythonExpressions::sum(const Tree& left, const Tree& right) const
{
    if (isInteger(left) && isInteger(right))
        return Tree::number(left.text().toLongLong() + right.text().toLongLong());
    if (!left.isList() && !right.isList())
        return Tree::string(left.text() + right.text());
    Tree list = left.isList() ? left : Tree::list();
    if (!left.isList())
        list.append(left);
    for (const Tree& item : right.isList() ? right.items() : std::vector{right})
        list.append(item);
    return list;
}

Tree PythonExpressions::expression()
{
    const qsizetype first = m_at;
    ++m_depth;
    const auto term = [this] {
        const qsizetype start = m_at;
        const Value value = product();
        return value ? *value : blankFrom(start);
    };
    Tree value = term();
    bool isKnown = true;
    while (accept("+")) {
        const Tree right = term();
        const bool isArithmetic = value.kind() == Tree::Kind::Number || right.kind() == Tree::Kind::Number;
        isKnown = isKnown && (!isArithmetic || (isInteger(value) && isInteger(right)));
        if (value.isList() && right.isList()) {
            for (const Tree& item : right.items())
                value.append(item);
        } else {
            charge(value.isList() ? Tree() : value, 0); // Each sum copies the text so far.
            value = sum(value, right);
        }
    }
    // A condition, a comprehension or another operator: all of it is one blank.
    for (int depth = 0; depth > 0 || !atEndOfExpression(); isKnown = false) {
        const PythonToken& token = take();
        depth += token.is("(") || token.is("[") || token.is("{")   ? 1
                 : token.is(")") || token.is("]") || token.is("}") ? -1
                                                                   : 0;
        if (token.kind == PythonKind::End)
            break;
    }
    --m_depth;
    if (!isKnown)
        value = blankFrom(first);
    if (value.line == 0 || value.isScalar())
        value.line = m_tokens[first].line;
    value.quoted = true;
    return value;
}

PythonExpressions::Value PythonExpressions::product()
{
    const bool isNegative = peek(1).kind == PythonKind::Number && accept("-");
    Value value = postfixed();
    if (isNegative && value)
        value = Tree::scalar(Tree::Kind::Number, u'-' + value->text());
    while (peek().is("%") || peek().is("*")) {
        const bool formats = take().is("%");
        const qsizetype start = m_at;
        const Value right = postfixed();
        if (value && formats && value->kind() == Tree::Kind::String && !isBlank(*value))
            value = percentFormatted(value->text(), right ? *right : blankFrom(start));
        else if (value && right && !formats && isInteger(*value) && isInteger(*right))
            value = Tree::number(value->text().toLongLong() * right->text().toLongLong());
        else
            value.reset();
    }
    return value;
}

PythonExpressions::Value PythonExpressions::postfixed()
{
    Value value = atom();
    while (true) {
        if (peek().is(".") && peek(1).kind == PythonKind::Name) {
            take();
            const QString method = take().text;
            const Call call = accept("(") ? callArguments() : Call();
            if (value && method == "format" && value->isScalar() && !isBlank(*value)) {
                qsizetype next = 0;
                value = Tree::string(formatted(value->text(), [&](const QString& name) -> Value {
                    const qsizetype index = name.isEmpty()                     ? next++
                                            : matchesWhole(R"(\d{1,4})", name) ? name.toInt()
                                                                               : -1;
                    return index < 0 ? (call.keywords.has(name) ? Value(call.keywords[name]) : std::nullopt)
                           : index < call.positional.size() ? Value(call.positional.items()[index])
                                                            : std::nullopt;
                }));
            } else if (method != "copy") {
                value.reset();
            }
        } else if (accept("[")) {
            const Value keys = sequence("]");
            const QString key = keys && keys->size() == 1 ? keys->items()[0].text() : QString();
            value = value && value->has(key) ? Value((*value)[key]) : std::nullopt;
        } else if (accept("(")) {
            callArguments();
            value.reset();
        } else {
            return value;
        }
    }
}

PythonExpressions::Value PythonExpressions::atom()
{
    if (peek().isText())
        return text();
    if (peek().kind == PythonKind::Name)
        return dottedName();
    charge({}, m_depth);
    if (peek().kind == PythonKind::Number)
        return Tree::scalar(Tree::Kind::Number, QString(take().text).remove(u'_'));
    if (accept("{"))
        return dictionary();
    if (accept("["))
        return sequence("]");
    if (!accept("("))
        return std::nullopt;
    const Value items = sequence(")");
    return items && items->size() == 1 && !m_tokens[m_at - 2].is(",") ? items->items()[0] : items;
}

PythonExpressions::Value PythonExpressions::dottedName()
{
    QString name = take().text;
    if (matchesWhole("True|False|true|false", name))
        return Tree::boolean(name.toLower() == "true");
    if (name == "None" || name == "null")
        return Tree();
    if (variables.contains(name))
        return variable(name);
    while (peek(1).kind == PythonKind::Name && accept("."))
        name += u'.' + take().text;
    if (accept("("))
        return callOf(name, callArguments());
    // A member of one of the clients' enums, which they take by name too.
    // A member of one of the client's enums, such as `AcceleratorType.NVIDIA_L4`.
    static const QRegularExpression member(
        R"((?:^|\.)(?:AcceleratorType|Strategy|GoalType|ScaleType|Algorithm|Type)\.([A-Z][A-Z\d_]+)(?:\.name)?$)");
    const auto match = member.match(name.right(200));
    return match.hasMatch() ? Value(Tree::string(match.captured(1))) : std::nullopt;
}

PythonExpressions::Value PythonExpressions::callOf(const QString& name, const Call& call) const
{
    const Tree first = call.positional.size() == 1 ? call.positional.items()[0] : Tree();
    // The clients' message classes take their fields as dict does.
    if (matchesWhole(R"(dict|.*\b(\w+Spec|Scheduling|GcsDestination|EnvVar))", name)
        && (call.positional.size() == 0 || first.isMap())) {
        Tree map = first.isMap() ? first : Tree::map();
        addAll(map, call.keywords);
        return map;
    }
    if (name == "str" && first.isScalar())
        return Tree::string(strOf(first));
    if (name == "int" && (isBlank(first) || matchesWhole(R"(\d{1,9})", first.text())))
        return isBlank(first) ? first : Tree::number(first.text().toInt());
    if (name != "os.path.join" || call.positional.size() == 0)
        return std::nullopt;
    QString path;
    for (const QString& part : call.positional.strings())
        path = path.isEmpty() || part.startsWith(u'/') ? part : path + (path.endsWith(u'/') ? "" : "/") + part;
    return Tree::string(path);
}

PythonExpressions::Value PythonExpressions::text()
{
    QString joined;
    do {
        const PythonToken& token = take();
        if (!joined.isEmpty() && token.text.startsWith("--") && !joined.back().isSpace())
            findings.append(typoFinding(
                tw::tr("No comma stands before this text, so Python joins it to the one before."), token.line));
        joined += token.kind == PythonKind::String
                      ? token.text
                      : formatted(token.text, [this](const QString& name) { return variable(name); });
    } while (peek().isText() && !atEndOfExpression());
    if (!peek().is(":"))
        charge({}, m_depth);
    return Tree::string(joined);
}

QString PythonExpressions::formatted(const QString& format, const std::function<Value(const QString&)>& lookUp)
{
    static const QRegularExpression field(R"(\{\{|\}\}|\{([^{}]{0,200})\})");
    QString text;
    qsizetype done = 0;
    for (const auto& match : field.globalMatch(format)) {
        text += QStringView(format).sliced(done, match.capturedStart() - done);
        done = match.capturedEnd();
        const Value value =
            match.capturedStart(1) < 0 ? Tree::string(match.captured().left(1)) : lookUp(match.captured(1).trimmed());
        if (value)
            charge(*value, 0);
        text += value && value->size() == 0 ? strOf(*value) : *blanks.insert(match.captured());
    }
    return text + format.sliced(done);
}

PythonExpressions::Value PythonExpressions::percentFormatted(const QString& format, const Tree& values) const
{
    const QStringList parts = format.split(u'%');
    const std::vector<Tree> items = values.isList() ? values.items() : std::vector{values};
    QString text = parts.first();
    size_t used = 0;
    for (qsizetype i = 1; i < parts.size(); ++i) {
        if (parts[i].isEmpty() && i + 1 < parts.size()) {
            text += u'%' + parts[++i];
            continue;
        }
        if (used == items.size()
            || !(parts[i].startsWith(u's')
                 || (parts[i].startsWith(u'd') && (isInteger(items[used]) || isBlank(items[used])))))
            return std::nullopt;
        text += strOf(items[used++]) + parts[i].mid(1);
    }
    return Tree::string(text);
}

PythonExpressions::Value PythonExpressions::sequence(const char* close)
{
    const bool wasInValue = std::exchange(m_inDictionaryValue, false);
    Tree list = Tree::list();
    list.line = peek().line;
    bool isPlain = true;
    while (!accept(close) && peek().kind != PythonKind::End) {
        const bool spreads = accept("*");
        const Tree item = expression();
        for (const Tree& one : spreads&& item.isList() ? item.items() : std::vector{item})
            list.append(one);
        isPlain = (peek().is(close) || take().is(",")) && isPlain && !(isBlank(item) && item.text().contains(" for "));
    }
    m_inDictionaryValue = wasInValue;
    return isPlain ? Value(list) : std::nullopt;
}

PythonExpressions::Value PythonExpressions::dictionary()
{
    const bool wasInValue = m_inDictionaryValue;
    Tree map = Tree::map();
    map.line = peek().line;
    bool isPlain = true;
    while (!accept("}") && peek().kind != PythonKind::End) {
        const int line = peek().line;
        const bool spreads = accept("**");
        m_inDictionaryValue = false;
        const Tree key = expression();
        if (spreads && key.isMap()) {
            addAll(map, key);
        } else if (spreads) {
            findings.append(
                {.rule = "unread-part",
                 .severity = Severity::Todo,
                 .message = tw::tr("The fields of %1 are not known here, and are left out.").arg(excerpt(key.text())),
                 .line = line});
        } else if (accept(":")) {
            m_inDictionaryValue = true;
            Tree value = expression();
            value.line = line;
            if (map.has(key.text()))
                findings.append(
                    {.rule = "duplicate-key",
                     .severity = Severity::Warning,
                     .message =
                         tw::tr("“%1” is given twice; the last is used, as Python does.").arg(excerpt(key.text())),
                     .line = line});
            map.set(key.text(), value);
        } else {
            isPlain = false;
        }
        if (peek().isText())
            findings.append(
                typoFinding(tw::tr("A comma is missing at the end of this line; it is read as if it were there."),
                            m_tokens[m_at - 1].line));
        else if (!peek().is("}"))
            isPlain = take().is(",") && isPlain;
    }
    m_inDictionaryValue = wasInValue;
    return isPlain ? Value(map) : std::nullopt;
}

PythonExpressions::Call PythonExpressions::callArguments()
{
    const bool wasInValue = std::exchange(m_inDictionaryValue, false);
    Call call;
    call.keywords.line = peek().line;
    while (!accept(")") && peek().kind != PythonKind::End) {
        const QString keyword = peek().kind == PythonKind::Name && peek(1).is("=") ? take().text : QString();
        const bool spreads = keyword.isEmpty() ? accept("**") : !accept("=");
        const Tree value = expression();
        if (spreads)
            addAll(call.keywords, value);
        else if (keyword.isEmpty())
            call.positional.append(value);
        else
            call.keywords.set(keyword, value);
        if (value.size() > 0)
            arguments.push_back(value);
        if (!peek().is(")"))
            take();
    }
    if (call.keywords.size() > 0)
        calls.push_back(call.keywords);
    m_inDictionaryValue = wasInValue;
    return call;
}

} // namespace tw
