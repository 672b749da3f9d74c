#include "models/base/Text.h"
#include "models/scripts/PythonInterpreter.h"

#include <QScopedValueRollback>

namespace tw {

PythonInterpreter::Flow PythonInterpreter::executeEach(const QList<SyntaxNode>& nodes)
{
    for (const SyntaxNode& node : nodes) {
        const Flow flow = execute(node);
        if (m_isExiting)
            return Flow::Exit;
        if (flow != Flow::Next)
            return flow;
    }
    return Flow::Next;
}

PythonInterpreter::Flow PythonInterpreter::execute(const SyntaxNode& node)
{
    if (node.isNull())
        return Flow::Next;
    const QScopedValueRollback depth(m_depth, m_depth + 1);
    const QScopedValueRollback seen(m_seenDoubts, Doubts());
    m_heap.line = lineOf(node);
    m_heap.charge(1);
    if (m_depth > maxSyntaxDepth)
        throw Failure{tw::tr("The script is nested too deeply."), m_heap.line, true};

    const std::string_view type = node.type();
    if (type == "module" || type == "block" || type == "ERROR")
        return executeEach(node.children());
    if (type == "if_statement")
        return executeIf(node, node.children().mid(2));
    if (type == "for_statement")
        return executeFor(node);
    if (type == "while_statement")
        return executeWhile(node);
    if (type == "try_statement")
        return executeTry(node);
    if (type == "with_statement")
        return executeWith(node);
    if (type == "match_statement")
        return executeCases(evaluate(node.field("subject")), node.field("body").children());
    if (type == "break_statement" || type == "continue_statement")
        return type == "break_statement" ? Flow::Break : Flow::Continue;
    if (type == "return_statement") {
        m_returned = node.firstChild().isNull() ? PyValue::none() : evaluate(node.firstChild());
        return Flow::Return;
    }

    if (type == "raise_statement") {
        // One that is certain guards against a missing value, as in our own exports. The job after it is the one meant.
        m_isExiting = m_heap.isInBranch();
    } else if (type.ends_with("_definition")) {
        executeDefinition(node);
    } else if (type.starts_with("import_")) {
        executeImport(node);
    } else if (type == "delete_statement") {
        remove(node.firstChild());
    } else if (type == "global_statement" || type == "nonlocal_statement") {
        for (const SyntaxNode& name : node.children())
            m_heap.change(m_scope).set((type == "global_statement" ? "global " : "nonlocal ") + name.text(), {});
    } else if (type == "expression_statement" || !type.ends_with("_statement")) {
        for (const SyntaxNode& child : type == "expression_statement" ? node.children() : QList{node}) {
            const PyValue value = evaluate(child);
            if ((child.is("dictionary") || child.is("list") || child.is("call")) && value.object
                && m_untakenBranches == 0)
                m_leftBehind.append(value);
        }
    }
    return m_isExiting ? Flow::Exit : Flow::Next;
}

PythonInterpreter::Flow PythonInterpreter::decide(const PyValue& condition, const std::function<Flow()>& ifTrue,
                                                  const std::function<Flow()>& ifFalse)
{
    const std::optional<bool> truth = truthOf(condition);
    const Doubts held = condition.doubts | (condition.object ? condition.object->doubts : Doubts());
    const Doubts open = m_defaults == Defaults::Hold ? m_heap.guessesIn(held) : held;
    if (truth && open.none())
        return *truth ? ifTrue() : ifFalse();

    struct Outcome {
        Flow flow;
        PyValue returned;
        PythonHeap::Changes changes;
    };
    const auto follow = [this](const std::function<Flow()>& branch) {
        m_heap.beginBranch();
        const Flow flow = branch();
        return Outcome{std::exchange(m_isExiting, false) ? Flow::Exit : flow, m_returned, m_heap.endBranch()};
    };
    const Doubts doubts = truth && m_heap.guessesIn(held).any() ? held : doubtAboutCondition();
    const bool isLikely = truth.value_or(condition.isLikely);

    Outcome taken = follow(isLikely ? ifTrue : ifFalse);
    // A job in the other branch comes after the likely one's, and is in doubt unless it is the only way on.
    const qsizetype calls = m_reading.calls.size();
    const qsizetype commands = m_reading.commands.size();
    const int isUntaken = taken.flow == Flow::Next ? 1 : 0;
    m_untakenBranches += isUntaken;
    Outcome other = follow(isLikely ? ifFalse : ifTrue);
    m_untakenBranches -= isUntaken;
    for (qsizetype i = calls; isUntaken && i < m_reading.calls.size(); ++i)
        m_reading.calls[i].findings += m_heap.findingsOf(doubts);
    for (qsizetype i = commands; isUntaken && i < m_reading.commands.size(); ++i)
        m_reading.commands[i].findings += m_heap.findingsOf(doubts);

    if ((taken.flow != Flow::Next && other.flow == Flow::Next) || taken.flow == Flow::Exit)
        std::swap(taken, other);
    m_heap.merge(taken.changes, other.flow == Flow::Exit ? taken.changes : other.changes, doubts);
    m_returned = taken.returned;
    if (other.flow != Flow::Exit && (other.flow != Flow::Next || taken.flow != Flow::Next)) {
        m_heap.pendingDoubts |= doubts;
        if (other.flow != Flow::Return)
            m_heap.firstOwnObject = m_heap.objectCount();
    }
    m_isExiting = taken.flow == Flow::Exit;
    return taken.flow;
}

PythonInterpreter::Flow PythonInterpreter::executeIf(const SyntaxNode& node, QList<SyntaxNode> alternatives)
{
    if (node.isNull() || node.is("else_clause"))
        return execute(node.field("body"));
    const QScopedValueRollback depth(m_depth, m_depth + 1);
    const SyntaxNode next = alternatives.isEmpty() ? SyntaxNode() : alternatives.takeFirst();
    const PyValue condition = evaluate(node.field("condition"));
    m_heap.line = lineOf(node);
    return decide(
        condition, [&] { return execute(node.field("consequence")); }, [&] { return executeIf(next, alternatives); });
}

PythonInterpreter::Flow PythonInterpreter::executeFor(const SyntaxNode& node)
{
    const PyValue iterable = evaluate(node.field("right"));
    const std::optional<QList<PyValue>> items = itemsOf(iterable);
    const Doubts doubts = iterable.doubts | (iterable.object ? iterable.object->doubts : Doubts());
    const Doubts pendingBefore = m_heap.pendingDoubts;

    const auto loop = [&] {
        for (PyValue item : items.value_or(QList{PyValue{.self = iterable.object}})) {
            item.doubts |= doubts;
            assign(node.field("left"), item);
            const Flow flow = execute(node.field("body"));
            if (flow == Flow::Break)
                return Flow::Next;
            if (flow == Flow::Return || flow == Flow::Exit)
                return flow;
        }
        return execute(node.field("alternative").field("body"));
    };
    const auto nothing = [] { return Flow::Next; };
    PyValue isEntered = items ? PyValue::boolean(true) : PyValue{.isLikely = true};
    isEntered.doubts = m_heap.guessesIn(doubts);
    const Flow flow = decide(isEntered, loop, nothing);
    // A `break` that may have been taken reaches no further.
    if (node.bytes().find("return") == std::string_view::npos)
        m_heap.pendingDoubts = pendingBefore;
    return flow;
}

PythonInterpreter::Flow PythonInterpreter::executeWhile(const SyntaxNode& node)
{
    constexpr int maxRounds = 100;
    const auto body = [&] {
        const Flow flow = execute(node.field("body"));
        return flow == Flow::Break || flow == Flow::Continue ? Flow::Next : flow;
    };
    const Doubts pendingBefore = m_heap.pendingDoubts;
    for (int round = 0; round < maxRounds && m_heap.pendingDoubts == pendingBefore; ++round) {
        const PyValue condition = evaluate(node.field("condition"));
        if (!truthOf(condition) || m_heap.guessesIn(condition.doubts).any())
            break;
        if (truthOf(condition) == false)
            return execute(node.field("alternative").field("body"));
        const Flow flow = execute(node.field("body"));
        if (flow != Flow::Next && flow != Flow::Continue)
            return flow == Flow::Break ? Flow::Next : flow;
    }
    m_heap.line = lineOf(node);
    const Flow flow = decide({}, body, [] { return Flow::Next; });
    if (node.bytes().find("return") == std::string_view::npos)
        m_heap.pendingDoubts = pendingBefore;
    return flow;
}

PythonInterpreter::Flow PythonInterpreter::executeTry(const SyntaxNode& node)
{
    QList<SyntaxNode> body{node.field("body")};
    QList<SyntaxNode> handlers;
    SyntaxNode last;
    for (const SyntaxNode& clause : node.children().mid(1)) {
        const SyntaxNode block = clause.children().value(clause.children().size() - 1);
        if (clause.is("else_clause"))
            body.append(block);
        else if (clause.is("finally_clause"))
            last = block;
        else
            handlers.append(block);
    }

    // Whether anything raises is not known, so each handler is a branch.
    std::function<Flow(qsizetype)> handle = [&](qsizetype index) {
        const auto own = [&] { return execute(handlers[index]); };
        return index + 1 == handlers.size() ? own()
                                            : decide({.isLikely = true}, own, [&] { return handle(index + 1); });
    };
    constexpr qsizetype maxHandlers = 20;
    handlers = handlers.mid(0, maxHandlers);
    const auto tryBody = [&] { return executeEach(body); };
    const Flow flow = handlers.isEmpty() ? tryBody() : decide({.isLikely = true}, tryBody, [&] { return handle(0); });

    const PyValue returned = m_returned;
    if (const Flow ending = m_isExiting ? Flow::Next : execute(last); ending != Flow::Next)
        return ending;
    m_returned = returned;
    return flow;
}

PythonInterpreter::Flow PythonInterpreter::executeWith(const SyntaxNode& node)
{
    for (const SyntaxNode& item : node.firstChild().children()) {
        const SyntaxNode value = item.field("value");
        if (value.is("as_pattern"))
            assign(value.field("alias").firstChild(), evaluate(value.firstChild()));
        else
            evaluate(value);
    }
    return execute(node.field("body"));
}

PythonInterpreter::Flow PythonInterpreter::executeCases(const PyValue& subject, QList<SyntaxNode> cases)
{
    const QScopedValueRollback depth(m_depth, m_depth + 1);
    if (cases.isEmpty())
        return Flow::Next;
    const SyntaxNode clause = cases.takeFirst();
    PyValue condition =
        clause.children().value(1).is("case_pattern") ? PyValue() : matches(clause.firstChild(), subject);
    if (const SyntaxNode guard = clause.field("guard"); !guard.isNull() && truthOf(condition) != false) {
        const PyValue guarded = evaluate(guard.firstChild());
        condition = truthOf(condition) ? guarded : PyValue();
    }
    condition.doubts |= subject.doubts;
    return decide(
        condition, [&] { return execute(clause.field("consequence")); }, [&] { return executeCases(subject, cases); });
}

PyValue PythonInterpreter::matches(const SyntaxNode& pattern, const PyValue& subject)
{
    if (pattern.bytes() == "_")
        return PyValue::boolean(true);
    const SyntaxNode inner = pattern.is("case_pattern") ? pattern.firstChild() : pattern;
    if (inner.is("dotted_name") && inner.children().size() == 1) {
        bind(inner.text(), subject);
        return PyValue::boolean(true);
    }
    if (pattern.bytes().find('-') != std::string_view::npos
        && pattern.bytes().find_first_of("\"'") == std::string_view::npos)
        return {}; // The sign of a negative number stands outside its node.

    PyValue result = PyValue::boolean(false);
    for (const SyntaxNode& option : inner.is("union_pattern") ? inner.children() : QList{inner}) {
        const bool isLiteral = option.is("string") || option.is("integer") || option.is("none") || option.is("float");
        const std::optional<bool> isEqual = isLiteral ? areEqual(subject, evaluate(option)) : std::nullopt;
        if (isEqual == true)
            return PyValue::boolean(true);
        if (!isEqual)
            result = {};
    }
    return result;
}

} // namespace tw
