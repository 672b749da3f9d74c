#include "models/scripts/PythonErrors.h"

#include "models/base/Text.h"

namespace tw {
namespace {

/// The parser recovers from an open bracket in ways that hide it, so the tokens are counted.
std::optional<Failure> unclosedBracketIn(const SyntaxNode& root)
{
    QList<SyntaxNode> open;
    QList<SyntaxNode> waiting{root};
    while (!waiting.isEmpty()) {
        const SyntaxNode node = waiting.takeLast();
        if (node.isMissing() || (!node.hasError() && node.bytes().size() > 3))
            continue;
        if (node.is("(") || node.is("[") || node.is("{") || node.is("string_start"))
            open.append(node);
        else if ((node.is(")") || node.is("]") || node.is("}") || node.is("string_end")) && !open.isEmpty())
            open.removeLast();
        const QList<SyntaxNode> tokens = node.tokens();
        waiting += QList<SyntaxNode>(tokens.rbegin(), tokens.rend());
    }
    if (open.isEmpty())
        return std::nullopt;
    const SyntaxNode& last = open.last();
    return Failure{last.is("string_start") ? tr("A quote is never closed.")
                                           : tr("A “%1” is never closed.").arg(last.text()),
                   last.line()};
}

Failure innermostError(SyntaxNode node)
{
    while (true) {
        const QList<SyntaxNode> tokens = node.tokens();
        const auto broken = std::find_if(tokens.begin(), tokens.end(), [](const auto& any) { return any.hasError(); });
        if (broken == tokens.end())
            break;
        node = *broken;
    }
    if (node.isMissing() && node.type().size() == 1)
        return {tr("A “%1” is missing.").arg(QChar::fromLatin1(node.type().front())), node.line()};
    return {tr("This is not valid Python."), node.line()};
}

bool holdsStatements(const SyntaxNode& node)
{
    const std::string_view type = node.type();
    return type == "block" || type.ends_with("_clause") || type.ends_with("_definition") || !node.field("body").isNull()
           || type == "if_statement";
}

/// The grammar also takes Python 2, and is lax about indentation.
std::optional<Failure> toleratedErrorIn(const SyntaxNode& node, int depth)
{
    const QList<SyntaxNode> children = node.children();
    if (node.is("block") && children.isEmpty())
        return Failure{tr("An indented block should follow."), node.line()};

    int lastLine = 0;
    for (const SyntaxNode& child : children) {
        const int indentation = node.is("module") ? 0 : children.first().column();
        if ((node.is("block") || node.is("module")) && child.line() > lastLine && child.column() != indentation)
            return Failure{tr("The indentation does not match the lines around it."), child.line()};
        lastLine = child.lastLine();

        if ((child.is("print_statement") && !child.firstChild().is("chevron")) || child.is("exec_statement"))
            return Failure{tr("This is Python 2. Python 3 needs brackets here."), child.line()};
        if (depth < maxSyntaxDepth && holdsStatements(child)) {
            if (auto error = toleratedErrorIn(child, depth + 1))
                return error;
        }
    }
    return std::nullopt;
}

} // namespace

bool hasUnclosedBracket(const SyntaxNode& root)
{
    return unclosedBracketIn(root).has_value();
}

std::optional<Failure> syntaxErrorIn(const SyntaxNode& root)
{
    if (!root.hasError())
        return toleratedErrorIn(root, 0);
    if (auto unclosed = unclosedBracketIn(root))
        return unclosed;
    // Valid Python that the grammar lacks: a starred bracket in a bare tuple, a star in a subscript, a default for a
    // type parameter, and a t-string.
    const Failure error = innermostError(root);
    const QString line = root.text().section(u'\n', error.line - root.line(), error.line - root.line());
    const bool isGap =
        matchesWhole(R"(.*((,|=|return|yield|in) *\*[(\[{]|\[(.*, *)?\*\w|(def|class|type) \w+\[.*=|\bt["']).*)", line);
    return isGap ? std::nullopt : std::optional(error);
}

} // namespace tw
