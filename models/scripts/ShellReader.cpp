#include "models/scripts/ShellReader.h"

#include "models/base/Text.h"
#include "models/formats/SourceText.h"
#include "models/scripts/ShellScanner.h"

#include <QRegularExpression>

namespace tw {
namespace {

constexpr qsizetype maxKept = 50;

class ScriptReader {
public:
    ScriptReader(const QString& text, QString program) : m_in(text), m_program(std::move(program)) {}

    ShellReading read()
    {
        while (!m_in.atEnd()) {
            m_in.skipSpace();
            if (!readNotebookLine() && !readForeignAssignment())
                readCommand();
        }
        return {m_commands, m_in.blanks.values(), m_in.findings.mid(0, maxKept)};
    }

private:
    using Flavour = ShellScanner::Flavour;

    struct HereDocument {
        QString delimiter;
        bool expands;
        bool stripsTabs;
        QString target;
        qsizetype command; ///< The first command that may read it.
    };

    void assign(const QString& name, const std::optional<QString>& value)
    {
        const QString key = m_in.flavour() == Flavour::Bash ? name : name.toUpper();
        // What is set under a condition holds only until that ends, and is then unknown.
        if (value && !m_isConditional)
            m_in.variables.insert(key, *value);
        else
            m_in.variables.remove(key);
        if (m_depth > 0)
            m_setInBlock.append(key);
    }

    void store(const QString& name, const ShellWord& content)
    {
        if (m_files.size() < maxKept)
            m_files.insert(name.startsWith("./") ? name.mid(2) : name, content);
    }

    bool readNotebookLine()
    {
        // A notebook's `%%writefile NAME` with the lines up to the next cell, `%env NAME=VALUE`, or any other cell
        // magic.
        static const QRegularExpression magic(
            R"(%%writefile +(\S+) *\n((?:(?! *(?:%%|!|gcloud )).*(?:\n|$(*ACCEPT)))*+)|%env +(\w+)[= ] *(.*)|%%\w.*)");
        static const QRegularExpression bang(R"((?:\w+ = )?! *)");
        if (const auto match = m_in.take(magic); match.hasMatch()) {
            if (match.capturedLength(1) > 0)
                store(match.captured(1), {match.captured(2), m_in.line() - int(match.captured(2).count(u'\n'))});
            else if (match.capturedLength(3) > 0)
                assign(match.captured(3), match.captured(4).trimmed());
            return true;
        }
        m_in.inNotebook = m_in.take(bang).hasMatch();
        return false;
    }

    /// PowerShell's `$X = …`, cmd's `set X=…`, and Python's `X = …` above a notebook's command.
    bool readForeignAssignment()
    {
        static const QRegularExpression powerShell(R"(\$(?:env:)?(\w+)[ \t]*=[ \t]*(?!gcloud))");
        static const QRegularExpression captured(R"(\$[\w:]+[ \t]*=[ \t]*)");
        static const QRegularExpression cmd(R"re((?i)set +(?|"(\w+)=(.*)"|(\w+)=(.*)))re");
        // A notebook's Python `name = value` or `os.environ["NAME"] = value`. Only a plain string or number is
        // captured.
        static const QRegularExpression python(
            R"re((?m)(?|(\w+)|os\.environ\[["'](\w+)["']\]) += +(?:(f?)(?|"([^"\\\n]*)"|'([^'\\\n]*)'|([\d.]+)) *(?:#.*)?$|.*))re");
        if (const auto match = m_in.take(cmd); match.hasMatch()) {
            assign(match.captured(1), m_in.expanded(match.captured(2)).trimmed());
        } else if (const auto set = m_in.take(python); set.hasMatch()) {
            m_in.inNotebook = true;
            assign(set.captured(1),
                   set.capturedStart(3) < 0
                       ? std::nullopt
                       : std::optional(set.capturedLength(2) > 0 ? m_in.expanded(set.captured(3)) : set.captured(3)));
        } else if (m_in.flavour() != Flavour::PowerShell) {
            return false;
        } else if (const auto variable = m_in.take(powerShell); variable.hasMatch()) {
            const bool isLiteral = QStringView(u"\"'$").contains(m_in.peek()) || m_in.peek().isDigit();
            std::optional<QString> value = takeHereString();
            if (!value && isLiteral)
                value = m_in.takeWords(false).join(u' ');
            m_in.skipSpace();
            const bool isWhole = m_in.atEnd() || m_in.peek() == u'\n' || m_in.peek() == u';';
            assign(variable.captured(1), isWhole ? value : std::nullopt);
        } else {
            return m_in.take(captured).hasMatch();
        }
        return true;
    }

    std::optional<QString> takeHereString()
    {
        static const QRegularExpression start(R"(@(["']) *\n)");
        const auto match = m_in.take(start);
        if (!match.hasMatch())
            return std::nullopt;
        QString body;
        while (!m_in.atEnd() && (m_in.peek() != match.captured(1) || m_in.peek(1) != u'@'))
            body += m_in.takeLine() + u'\n';
        m_in.advance(2);
        return match.captured(1) == "'" ? body : m_in.expanded(body);
    }

    void readCommand()
    {
        // The start of `X=$(gcloud ai …)`, whose inner command is the one to read.
        static const QRegularExpression substitution(
            R"((?:\w+=)?"?(?:\$\(|`)(?=\s*gcloud (?:alpha |beta )?(?:ai|ml)))");
        static const QRegularExpression assignment(
            R"((?:(?:export|readonly|local|declare(?: -\w+)?) +)?([A-Za-z_]\w*)=)");
        static const QRegularExpression keyword(
            R"((?:(if|for|while|until|case)|(fi|done|esac)|(else|elif)|then|do)(?![\w=-]))");
        static const QRegularExpression separator(R"re(\)"|&&|\|\||;;|[\n;&|()])re");
        QList<ShellWord> words;
        QString target;
        const qsizetype documents = m_pending.size();
        for (m_in.skipSpace(); !m_in.atEnd(); m_in.skipSpace()) {
            const int line = m_in.line();
            if (const auto end = m_in.take(separator); end.hasMatch()) {
                if (m_pending.size() > documents)
                    m_pending.last().target = words.value(0).text == "tee" ? words.last().text : target;
                m_isConditional = end.captured() == "||"
                                  || (end.captured() == "&&" && matchesWhole(R"(\[\[?|test)", words.value(0).text));
                if (end.captured() == ";;")
                    forgetBlock();
                finishCommand(std::exchange(words, {}));
                if (end.captured() == "\n")
                    readHereDocuments();
                return;
            }
            if (words.isEmpty() && m_in.take(substitution).hasMatch())
                continue;
            if (const auto set = words.isEmpty() ? m_in.take(assignment) : QRegularExpressionMatch(); set.hasMatch()) {
                assign(set.captured(1),
                       m_in.peek() == u'(' ? std::nullopt : std::optional(m_in.takeWords(false).join(u' ')));
            } else if (const auto block = words.isEmpty() ? m_in.take(keyword) : QRegularExpressionMatch();
                       block.hasMatch()) {
                m_depth = std::max(0, m_depth + int(block.capturedLength(1) > 0) - int(block.capturedLength(2) > 0));
                if (block.capturedLength(2) + block.capturedLength(3) > 0)
                    forgetBlock();
            } else if (const auto body = m_in.flavour() == Flavour::PowerShell ? takeHereString() : std::nullopt) {
                words.append({*body, line + 1});
            } else if (!readRedirection(target)) {
                readWords(words);
            }
        }
        finishCommand(words);
    }

    void readWords(QList<ShellWord>& words)
    {
        const int line = m_in.line();
        const QChar first = m_in.peek();
        const QStringList more = m_in.takeWords();
        if (more.isEmpty() && m_in.peek() == first && m_in.line() == line && first != u'$' && first != u'%')
            m_in.advance();
        for (const QString& word : more)
            words.append({word, line});
        m_words += std::max<qsizetype>(1, more.size());
        if (m_words > maxNodes)
            throw Failure{tw::tr("The script holds more than %1 words.").arg(formatNumber(maxNodes)), line, true};
    }

    bool readRedirection(QString& target)
    {
        static const QRegularExpression hereDocument(R"(<<(-?)[ \t]*(\\|["']?)([\w.-]+)["']?)");
        // `2>&1`, `>`, `>>` or `<`, but not a placeholder such as `<project>`.
        static const QRegularExpression redirection(R"(\d?>&[\d-]|(\d?)>>?|<+(?![A-Za-z][\w ./:-]{0,78}>))");
        if (const auto match = m_in.take(hereDocument); match.hasMatch()) {
            m_pending.append(
                {match.captured(3), match.capturedLength(2) == 0, match.capturedLength(1) > 0, {}, m_commands.size()});
            return true;
        }
        const auto match = m_in.take(redirection);
        // cmd's prompt ends in `>`, and the program follows it.
        if (!match.hasMatch() || match.captured().contains(u'&')
            || (m_in.flavour() == Flavour::Cmd && m_in.peek() == m_program[0]))
            return match.hasMatch();
        m_in.skipSpace();
        const QString name = m_in.takeWords(false).join(u' ');
        if (match.captured() == ">")
            target = name;
        return true;
    }

    void readHereDocuments()
    {
        for (const HereDocument& document : std::exchange(m_pending, {})) {
            ShellWord body{{}, m_in.line()};
            while (true) {
                if (m_in.atEnd())
                    throw Failure{tw::tr("The here-document is never ended with %1.").arg(excerpt(document.delimiter)),
                                  body.line - 1};
                QString line = m_in.takeLine();
                if (line.trimmed() == document.delimiter)
                    break;
                while (document.stripsTabs && line.startsWith(u'\t'))
                    line.remove(0, 1);
                body.text += line + u'\n';
            }
            if (document.expands)
                body.text = m_in.expanded(body.text);
            if (!document.target.isEmpty())
                store(document.target, body);
            for (qsizetype i = document.command; i < m_commands.size(); ++i)
                m_commands[i].files.insert(document.target.isEmpty() ? "-" : document.target, body);
        }
    }

    void forgetBlock()
    {
        for (const QString& name : std::as_const(m_setInBlock))
            m_in.variables.remove(name);
        m_setInBlock.clear();
    }

    void finishCommand(const QList<ShellWord>& words)
    {
        if (words.isEmpty())
            return;
        const QString& first = words.first().text;
        if (m_mayContinue && first.startsWith("--")) {
            m_in.findings.append(
                typoFinding(tw::tr("A shell would end the command before this line; it is taken as a part of it."),
                            words.first().line));
            m_commands.last().words += words;
            return;
        }
        if (matchesWhole("(?i)Out-File|Set-Content", first)) {
            for (const ShellWord& word : words.sliced(1))
                store(word.text.startsWith(".\\") ? word.text.mid(2) : word.text, m_piped);
        }
        m_piped = words.first();
        const auto names = [this](const ShellWord& word) { return word.text.contains(m_program); };
        m_mayContinue =
            m_commands.size() < maxKept && first != "echo" && std::any_of(words.begin(), words.end(), names);
        if (m_mayContinue)
            m_commands.append({words, m_files});
    }

    ShellScanner m_in;
    QString m_program;
    QList<ShellReading::Command> m_commands;
    QMap<QString, ShellWord> m_files;
    QList<HereDocument> m_pending;
    ShellWord m_piped;
    QStringList m_setInBlock;
    int m_depth = 0;
    qsizetype m_words = 0;
    bool m_isConditional = false;
    bool m_mayContinue = false;
};

} // namespace

Result<ShellReading> readShell(const QString& text, const QString& program)
{
    try {
        return ScriptReader(text, program).read();
    } catch (const Failure& refusal) {
        return tl::make_unexpected(refusal);
    }
}

} // namespace tw
