#pragma once

#include "models/scripts/PythonOperators.h"
#include "models/scripts/PythonReading.h"

namespace tw {

struct ParsedPart {
    PythonSource source;
    LineMap lines;
};

struct PyArguments {
    QList<PyValue> positional;
    QList<std::pair<QString, PyValue>> keywords;
    bool isOpen = false; ///< Something unknown was unpacked into them.

    /// By its keyword, or else by its position if one is given. Null if there is none.
    const PyValue* find(const QString& keyword, qsizetype position = -1) const;
    PyValue at(qsizetype position) const { return positional.value(position); }
};

/// Works out what Python text would compute, and runs none of it: it has no file, network or process to act on.
///
/// What it can't know is an unknown value, which becomes a blank. At a condition that it can't decide it follows both
/// branches, keeps the likelier, and marks what differs with a doubt. Throws Failure beyond its limits.
class PythonInterpreter {
public:
    /// Whether a condition on an option's default is decided by it.
    enum class Defaults { Hold, MayChange };

    PythonInterpreter(NeighbourReader readNeighbour, Defaults defaults);

    void run(const QList<ParsedPart>& parts);
    void callUncalledFunctions();
    PythonReading reading();

private:
    using Kind = PyValue::Kind;
    enum class Flow { Next, Break, Continue, Return, Exit };

    // PythonStatements.cpp
    Flow execute(const SyntaxNode& node);
    Flow executeEach(const QList<SyntaxNode>& nodes);
    Flow decide(const PyValue& condition, const std::function<Flow()>& ifTrue, const std::function<Flow()>& ifFalse);
    Flow executeIf(const SyntaxNode& node, QList<SyntaxNode> alternatives);
    Flow executeFor(const SyntaxNode& node);
    Flow executeWhile(const SyntaxNode& node);
    Flow executeTry(const SyntaxNode& node);
    Flow executeWith(const SyntaxNode& node);
    Flow executeCases(const PyValue& subject, QList<SyntaxNode> cases);
    PyValue matches(const SyntaxNode& pattern, const PyValue& subject);

    // PythonAssignments.cpp
    PyValue lookUp(const QString& name) const;
    void bind(const QString& name, PyValue value);
    void assign(const SyntaxNode& target, const PyValue& value);
    void unpack(const QList<SyntaxNode>& targets, const PyValue& value);
    void setItem(const PyValue& container, const PyValue& key, const PyValue& value);
    void remove(const SyntaxNode& target);
    PyValue evaluateAssignment(const SyntaxNode& node);
    PyValue evaluateAugmented(const SyntaxNode& node);
    void executeImport(const SyntaxNode& node);
    PyValue importModule(const QString& name);
    /// Marks an object as changed in a way that was not followed.
    void loseTrackOf(const PyValue& value);

    // PythonExpressions.cpp
    PyValue evaluate(const SyntaxNode& node);
    PyValue evaluateUnmarked(const SyntaxNode& node);
    PyValue evaluateString(const SyntaxNode& node);
    PyValue evaluateSequence(const SyntaxNode& node);
    PyValue evaluateDict(const SyntaxNode& node);
    PyValue evaluateComprehension(const SyntaxNode& node);
    void comprehend(const SyntaxNode& body, QList<SyntaxNode> clauses, const PyValue& result);
    PyValue evaluateSubscript(const SyntaxNode& node);
    PyValue evaluateLogic(const SyntaxNode& node);
    PyValue evaluateChoice(const SyntaxNode& node);
    PyValue evaluateComparison(const SyntaxNode& node);
    PyValue attributeOf(const PyValue& object, const QString& name);
    void addAll(const PyValue& container, const PyValue& more);

    // PythonCalls.cpp
    PyValue defineFunction(const SyntaxNode& node);
    PyValue defineClass(const SyntaxNode& node);
    void executeDefinition(const SyntaxNode& node);
    PyArguments evaluateArguments(const SyntaxNode& list);
    PyValue evaluateCall(const SyntaxNode& node);
    PyValue call(const PyValue& callee, const PyArguments& arguments);
    PyValue callFunction(const PyValue& function, PyArguments arguments);
    void bindParameters(const PyObject& function, PyArguments arguments);
    PyValue instantiate(const PyValue& type, const PyArguments& arguments);
    PyValue callForeign(const QString& name, const PyValue& receiver, const PyArguments& arguments);

    // PythonBuiltins.cpp. They give nothing for a name that they don't know.
    std::optional<PyValue> callBuiltin(const QString& name, const PyArguments& arguments);
    std::optional<PyValue> callSequenceBuiltin(const QString& name, const PyArguments& arguments);
    std::optional<PyValue> callTextMethod(const PyValue& text, const QString& name, const PyArguments& arguments);
    std::optional<PyValue> callListMethod(const PyValue& list, const QString& name, const PyArguments& arguments);
    std::optional<PyValue> callDictMethod(const PyValue& dict, const QString& name, const PyArguments& arguments);
    PyValue formatWith(const PyValue& pattern, const PyArguments& arguments);
    PyValue copyOf(const PyValue& value, int levels);

    // PythonLibrary.cpp
    std::optional<PyValue> callLibrary(const QString& name, const PyArguments& arguments);
    std::optional<PyValue> callOptionLibrary(const QString& name, const PyArguments& arguments);
    std::optional<PyValue> callFileLibrary(const QString& name, const PyArguments& arguments);
    std::optional<PyValue> callFileMethod(const PyValue& file, const QString& name, const PyArguments& arguments);
    std::optional<PyValue> callNotebook(const QString& name, const PyArguments& arguments);
    std::pair<QString, PyValue> optionDefault(const PyArguments& arguments);
    PyValue asDefault(PyValue value, const QString& name);
    PyValue environmentValue(const PyValue& name, const PyValue* fallback);
    void loadDotEnv();
    PyValue fileText(const QString& path);
    void writeFile(const QString& path, const PyValue& text, bool appends);
    void noteCommand(const PyValue& command, int line);
    PyValue withNotebookVariables(const QString& text);

    int lineOf(const SyntaxNode& node) const
    {
        return m_lines.fixed > 0 ? m_lines.fixed : node.line() + m_lines.offset;
    }
    Doubts guess(const QString& message) { return m_heap.doubt(assumption(message, m_heap.line)); }
    Doubts doubtAboutCondition();
    PyObject* makeScope(PyObject* parent);

    NeighbourReader m_readNeighbour;
    Defaults m_defaults;
    PythonHeap m_heap;
    PythonReading m_reading;

    PyObject* m_globals;
    PyObject* m_scope;
    PyObject* m_environment; ///< These three are in the heap so that a branch can take them back.
    PyObject* m_files;
    PyObject* m_options;
    LineMap m_lines;
    Doubts m_seenDoubts; ///< Of the parts of the expression that is being worked out.
    PyValue m_returned;
    bool m_isExiting = false;
    bool m_isGuessingCalls = false;
    int m_depth = 0;
    int m_untakenBranches = 0;

    QHash<QString, PyValue> m_modules;
    QList<PythonSource> m_otherSources; ///< They outlive the functions that they define.
    QList<PyValue> m_functions;         ///< The script's own, and its classes.
    QSet<const PyObject*> m_called;
    QList<PyValue> m_leftBehind; ///< By finished calls and statements.
};

} // namespace tw
