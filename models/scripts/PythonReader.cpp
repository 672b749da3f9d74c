#include "models/scripts/PythonReader.h"

#include "models/base/Text.h"
#include "models/formats/SourceText.h"
#include "models/scripts/PythonExpressions.h"
#include "models/scripts/ShellScanner.h"

namespace tw {
namespace {

constexpr qsizetype maxPythonFindings = 50;

class StatementReader {
public:
    explicit StatementReader(const QString& text) : m_in(text) {}

    PythonReading read()
    {
        while (m_in.peek().kind != PythonToken::Kind::End) {
            leaveBlocks(m_in.peek().column);
            readStatement();
            // Calls further along the line may still be given a job.
            while (m_in.take().kind < PythonToken::Kind::LineEnd)
                m_in.expression();
        }
        PythonReading reading{m_alone, m_in.calls, m_in.variables, m_in.blanks.values(),
                              m_in.findings.mid(0, maxPythonFindings)};
        reading.collections.insert(reading.collections.end(), m_in.arguments.begin(), m_in.arguments.end());
        for (const Tree& value : std::as_const(m_collections))
            reading.collections.push_back(value);
        return reading;
    }

private:
    struct Block {
        int column;
        QStringList assigned;
    };

    /// Which branch would run is not known, so after it neither is what it assigned.
    void leaveBlocks(int column)
    {
        while (!m_conditions.isEmpty() && m_conditions.last().column >= column) {
            for (const QString& name : m_conditions.takeLast().assigned)
                m_in.variables.remove(name);
        }
    }

    void assign(const QString& name, const Tree& value, bool isChange, int line)
    {
        if (m_in.isBlank(value))
            m_in.variables.remove(name); // Its own name makes the better blank.
        else
            m_in.variables.insert(name, value);
        if (value.size() > 0)
            m_collections.insert(name, value);
        if (!m_conditions.isEmpty() && !isChange)
            m_conditions.last().assigned.append(name);
        else if (!m_conditions.isEmpty())
            m_in.findings.append(typoFinding(
                tw::tr("This line runs only under a condition or in a loop; it is read as if it ran once."), line));
    }

    /// `spec["a"]["b"] = …`, `spec["a"].append(…)`, `pools += […]` and the like.
    void readChange()
    {
        const PythonToken name = m_in.take();
        Tree whole = m_in.variables.take(name.text);
        m_collections.remove(name.text);
        Tree* node = &whole;
        while (node && m_in.peek().is("[") && m_in.peek(2).is("]")) {
            m_in.take();
            const PythonToken key = m_in.take();
            m_in.take();
            if (node->isMap() && key.isText() && !node->has(key.text) && m_in.peek().is("="))
                node->append(key.text, {});
            const qsizetype index = key.isText() ? node->keys().indexOf(key.text)
                                    : key.kind == PythonToken::Kind::Number && node->isList() ? key.text.toInt()
                                                                                              : -1;
            node = index >= 0 && index < node->size() ? &node->item(index) : nullptr;
        }
        const QString operation = m_in.accept(".")                              ? m_in.take().text
                                  : m_in.peek().is("=") || m_in.peek().is("+=") ? m_in.take().text
                                                                                : QString();
        const bool changes = matchesWhole(R"(\+?=|append|extend|update|insert|pop|remove|clear|setdefault)", operation);
        const bool extends = operation == "+=" || operation == "extend";
        const Tree value = changes ? m_in.expression() : Tree();
        if (changes && node && operation == "=") {
            *node = value;
        } else if (changes && node && node->isList() && operation == "append") {
            node->append(value);
        } else if (changes && node && node->isList() && value.isList() && extends
                   && node->size() + value.size() <= maxNodes) {
            // In place, since a copy for each line would take quadratic time.
            for (const Tree& item : value.items())
                node->append(item);
        } else if (changes && node && extends) {
            *node = m_in.sum(*node, value);
        } else if (changes && node && operation == "update" && node->isMap() && value.isMap()) {
            for (qsizetype i = 0; i < value.size(); ++i)
                node->set(value.keys()[i], value.items()[i]);
        } else if (changes) {
            m_in.findings.append(
                {.rule = "unread-part",
                 .severity = Severity::Todo,
                 .message = tw::tr("This line changes %1 in a way that can’t be followed, and is left out.")
                                .arg(excerpt(name.text)),
                 .line = name.line});
        }
        if (changes)
            assign(name.text, whole, true, name.line);
        else if (m_in.variables.insert(name.text, whole); whole.size() > 0)
            m_collections.insert(name.text, whole);
    }

    void readStatement()
    {
        const PythonToken first = m_in.peek();
        if (first.kind == PythonToken::Kind::Name && matchesWhole("if|elif|else|for|while|except", first.text)
            && !m_in.peek(1).is("__name__")) {
            m_conditions.append(Block{first.column});
            return;
        }
        if (first.kind == PythonToken::Kind::Name && (m_in.peek(1).is("=") || m_in.peek(1).is(":"))) {
            while (m_in.peek().kind < PythonToken::Kind::LineEnd && !m_in.peek().is("="))
                m_in.take();
            if (m_in.accept("="))
                assign(first.text, m_in.expression(), false, first.line);
        } else if (first.kind == PythonToken::Kind::Name && m_in.variables.contains(first.text)
                   && (m_in.peek(1).is("+=") || !m_in.variables[first.text].isScalar())) {
            readChange();
        } else {
            m_in.accept("return");
            if (const Tree value = m_in.expression(); value.size() > 0)
                m_alone.push_back(value);
        }
    }

    PythonExpressions m_in;
    QMap<QString, Tree> m_collections;
    std::vector<Tree> m_alone;
    QList<Block> m_conditions;
};

} // namespace

Result<PythonReading> readPython(const QString& text)
{
    try {
        return StatementReader(text).read();
    } catch (const Failure& refusal) {
        return tl::make_unexpected(refusal);
    }
}

} // namespace tw
