#include "models/scripts/ShellInterpreter.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

namespace tw {
namespace {

constexpr qsizetype maxLoopRounds = 50;

bool matchesGlob(const QString& text, const QString& pattern)
{
    return text.contains(QRegularExpression(QRegularExpression::anchoredPattern(
        QRegularExpression::escape(pattern).replace("\\*", ".*").replace("\\?", "."))));
}

} // namespace

void ShellInterpreter::runClause(bool isKnown, bool holds, Choice& choice)
{
    choice.isUncertain = choice.isUncertain || (!choice.isDecided && !isKnown);
    if (choice.isDecided || (isKnown && !holds))
        skipList();
    else if (choice.isUncertain)
        runBranch([this] { runList(); }, choice.results);
    else
        runList();
    choice.isDecided = choice.isDecided || (isKnown && holds);
}

void ShellInterpreter::finishChoice(Choice& choice)
{
    if (!choice.isUncertain)
        return;
    if (!choice.isDecided || choice.results.isEmpty())
        choice.results.append(m_session.state());
    m_session.merge(choice.results);
}

void ShellInterpreter::runIf()
{
    Choice choice{.isDecided = isSkipping()};
    for (bool isElse = false;;) {
        bool isKnown = true;
        bool holds = true;
        if (!isElse) {
            const QScopedValueRollback skipping(m_isSkipping, choice.isDecided);
            const Outcome condition = runList();
            isKnown = condition.succeeded.has_value() && m_session.reach == ShellReach::AsItRuns;
            holds = condition.succeeded.value_or(false);
            if (!takeKeyword("then"))
                break;
        }
        runClause(isKnown, holds, choice);

        isElse = takeKeyword("else");
        if (!isElse && !takeKeyword("elif"))
            break;
    }
    takeKeyword("fi");
    finishChoice(choice);
}

void ShellInterpreter::runCase()
{
    static const QRegularExpression patterns(R"(\(?([^\n()]+)\))");
    m_in.skipSpace();
    const QString subject = m_in.takeWords(false).join(u' ');
    m_in.skipSpace();
    if (!takeKeyword("in"))
        return;

    Choice choice{.isDecided = isSkipping()};
    for (skipBlankLines(); !m_in.atEnd() && !takeKeyword("esac"); skipBlankLines()) {
        const auto match = m_in.take(patterns);
        if (!match.hasMatch())
            break;
        const QString written = match.captured(1).remove(u'"').remove(u'\'').remove(u' ');
        const QStringList globs = written.split(u'|');
        const bool isKnown = written == "*"
                             || (!hasShellBlank(subject + written) && !written.contains(u'[')
                                 && m_session.reach == ShellReach::AsItRuns);
        const bool holds = std::any_of(globs.begin(), globs.end(),
                                       [&subject](const QString& glob) { return matchesGlob(subject, glob); });

        runClause(isKnown, holds, choice);
        takeKeyword(";;");
    }
    finishChoice(choice);
}

void ShellInterpreter::runLoop(const QString& keyword)
{
    static const QRegularExpression header(R"( +(\w+)( +in\b)?)");
    QString variable;
    std::optional<QStringList> items;
    if (keyword == "while" || keyword == "until") {
        if (runList().succeeded == (keyword == "until") && m_session.reach == ShellReach::AsItRuns)
            items.emplace();
    } else if (const auto match = m_in.take(header); match.hasMatch()) {
        variable = match.captured(1);
        QList<ShellWord> words;
        for (m_in.skipSpace(); !m_in.atEnd() && !QStringView(u";\n").contains(m_in.peek()); m_in.skipSpace())
            readWords(words);
        QStringList texts;
        for (const ShellWord& word : std::as_const(words))
            texts.append(word.text);
        const QString all = texts.join(u' ');
        if (keyword == "for" && match.hasCaptured(2) && !hasShellBlank(all) && !all.contains(u'*')
            && texts.size() <= maxLoopRounds)
            items = texts;
    } else if (m_in.skipSpace(); m_in.peek() == u'(') {
        forgetNamesIn(m_in.takeBalanced(u'(', u')'));
    }

    skipBlankLines();
    if (!takeKeyword("do"))
        return;
    const ShellWord body = skipList();
    takeKeyword("done");
    if (!isSkipping())
        repeat(body, variable, items);
}

void ShellInterpreter::repeat(const ShellWord& body, const QString& variable, const std::optional<QStringList>& items)
{
    const QScopedValueRollback leftEarly(m_session.leftEarly, {});
    if (!items) {
        // Once to learn what it changes, and once with that unknown, as in any later round.
        assign(variable, std::nullopt);
        const QList<ShellReading::Command> commands = m_session.commands;
        for (int round = 0; round < 2; ++round) {
            m_session.commands = commands;
            QList<ShellSession::State> results{m_session.state()};
            runBranch([&] { runText(body); }, results);
            m_session.merge(results + m_session.leftEarly);
        }
        return;
    }
    for (const QString& item : *items) {
        assign(variable, item);
        runText(body);
        const Flow flow = m_session.flow;
        if (flow == Flow::Break || flow == Flow::Continue)
            m_session.flow = Flow::Next;
        m_session.merge(QList{m_session.state()} + m_session.leftEarly);
        if (flow != Flow::Next && flow != Flow::Continue)
            break;
    }
}

ShellInterpreter::Outcome ShellInterpreter::callFunction(const QString& name, const QStringList& arguments)
{
    const QScopedValueRollback leftEarly(m_session.leftEarly, {});
    m_session.calledFunctions.insert(name);
    QHash<QString, std::optional<QString>>& hidden = m_session.hiddenByLocals.emplace_back();
    const QHash<QString, QString>& variables = m_session.context.variables;
    for (const QString key : {"@", "#", "1", "2", "3", "4", "5", "6", "7", "8", "9"})
        hidden.insert(key, variables.contains(key) ? std::optional(variables[key]) : std::nullopt);
    setArguments(arguments);

    Outcome outcome = runText(m_session.functions.value(name));
    if (m_session.flow == Flow::Return || !m_session.leftEarly.isEmpty())
        outcome.succeeded.reset();
    if (!m_session.leftEarly.isEmpty())
        outcome.output = {};
    if (m_session.flow != Flow::Exit)
        m_session.flow = Flow::Next;
    m_session.merge(QList{m_session.state()} + m_session.leftEarly);

    restore(m_session.hiddenByLocals.takeLast());
    return outcome;
}

} // namespace tw
