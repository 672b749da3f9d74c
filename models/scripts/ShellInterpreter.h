#pragma once

#include "models/scripts/ShellReading.h"
#include "models/scripts/ShellScanner.h"

namespace tw {

/// What all the interpreters of one reading share.
struct ShellSession {
    /// All that a branch can change.
    struct State {
        QHash<QString, QString> variables;
        ScriptFiles files;
        QString folder;
    };
    enum class Flow { Next, Break, Continue, Return, Exit };

    QString program;
    NeighbourReader readNeighbour;
    ShellReach reach = ShellReach::AsItRuns;

    ShellScanner::Context context;
    ScriptFiles files;
    QString folder;
    QSet<QString> exported;
    bool exportsAll = false;
    QSet<QString> converted; ///< What is assigned to these is taken as arithmetic, or changes its case.
    QMap<QString, ShellWord> functions;
    QSet<QString> calledFunctions;
    QList<QHash<QString, std::optional<QString>>> hiddenByLocals; ///< For each function that is running.

    Flow flow = Flow::Next;
    QList<State> leftEarly; ///< At a `return`, `break` or `continue` that may have been taken.
    QList<Finding> partFindings;
    QList<ShellReading::Command> commands;
    int depth = 0;
    qsizetype steps = 0;
    int temporaryFiles = 0;

    State state() const { return {context.variables, files, folder}; }
    /// The value of a variable that has been set to something unknown. One that was never set has none.
    QString blankFor(const QString& name);
    /// Takes what all the states agree on. The rest becomes unknown.
    void merge(const QList<State>& states);
};

/// Works out what shell text would do, and runs none of it: it has no file or process to act on.
///
/// What it can't know stays as it is written, as a blank. At a condition that it can't decide it follows each branch,
/// and forgets the variables that they disagree on. It passes over text that is no script. Throws Failure.
class ShellInterpreter {
public:
    static void runPart(const ScriptPart& part, ShellSession& session);

private:
    using Flow = ShellSession::Flow;
    using Flavour = ShellScanner::Flavour;

    struct Outcome {
        std::optional<bool> succeeded;
        ScriptFile output;
    };
    /// An `if` or a `case`, as far as its clauses have been read.
    struct Choice {
        bool isDecided = false;
        bool isUncertain = false;
        QList<ShellSession::State> results;
    };
    struct Redirections {
        std::optional<ScriptFile> input;
        QString target;
        bool appends = false;
    };

    ShellInterpreter(const ShellWord& text, ShellSession& session);

    // ShellInterpreter.cpp: lists and pipelines.
    Outcome runText(const ShellWord& text);
    Outcome runInSubshell(const std::function<Outcome()>& run);
    Outcome runAll();
    Outcome runList();
    ShellWord skipList();
    void runBranch(const std::function<void()>& run, QList<ShellSession::State>& results);
    Outcome runAndOr();
    Outcome runPipeline();
    Outcome runCommand(const std::optional<ScriptFile>& input);
    bool takeKeyword(const char* keyword);
    void skipBlankLines();
    bool isSkipping() const { return m_isSkipping || m_session.flow != Flow::Next; }

    // ShellBlocks.cpp: conditions, loops and functions.
    void runClause(bool isKnown, bool holds, Choice& choice);
    void finishChoice(Choice& choice);
    void runIf();
    void runCase();
    void runLoop(const QString& keyword);
    void repeat(const ShellWord& body, const QString& variable, const std::optional<QStringList>& items);
    Outcome callFunction(const QString& name, const QStringList& arguments);

    // ShellCommands.cpp: one simple command.
    Outcome runSimpleCommand(const std::optional<ScriptFile>& input);
    bool readAssignment(bool isLocal, QHash<QString, std::optional<QString>>& before);
    bool readRedirection(Redirections& redirections);
    void readWords(QList<ShellWord>& words, bool splits = true);
    void noteCommand(const QList<ShellWord>& words, const std::optional<ScriptFile>& input);
    void assign(const QString& name, const std::optional<QString>& value);
    void restore(const QHash<QString, std::optional<QString>>& values);
    void forgetNamesIn(const QString& text);
    ScriptFile fileAt(const QString& path) const;
    void store(const QString& path, ScriptFile content, bool appends = false);
    Outcome redirected(Outcome outcome, const Redirections& redirections);

    // ShellBuiltins.cpp: the commands whose effect is known.
    Outcome runWords(const QList<ShellWord>& words, const std::optional<ScriptFile>& input);
    bool changeState(const QString& name, const QStringList& arguments, int line);
    std::optional<ScriptFile> runTextTool(const QString& name, QStringList arguments,
                                          const std::optional<ScriptFile>& input);
    std::optional<ScriptFile> runSed(QStringList arguments, const std::optional<ScriptFile>& input);
    void setArguments(const QStringList& arguments);
    std::optional<bool> test(QStringList words, bool takesPatterns) const;

    // ShellDialects.cpp: PowerShell, cmd and pasted notebooks.
    bool readNotebookLine();
    bool readForeignAssignment();
    bool readForeignBlock();
    std::optional<QString> takeHereString();

    ShellScanner m_in;
    ShellSession& m_session;
    bool m_isSkipping = false;
    bool m_mayContinue = false; ///< The last command was one that was asked for.
    int m_foreignDepth = 0;
};

/// Whether the text has a part that was not worked out.
bool hasShellBlank(const QString& text);

} // namespace tw
