#include "models/diagnose/Explain.h"

#include "models/base/Secrets.h"
#include "models/base/Text.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace tw {
namespace {

struct FailurePattern {
    Cause cause;
    QRegularExpression phrases;
    bool isFallback; ///< Counts only when nothing more telling is found.
};

/// Phrases are found in any case, and `*` stands for some text on the same line.
QRegularExpression anyOf(const QJsonArray& phrases)
{
    QStringList alternatives;
    for (const auto phrase : phrases)
        alternatives.append(QRegularExpression::escape(phrase.toString()).replace("\\*", "[^\\n]{0,200}?"));
    return QRegularExpression(alternatives.join(u'|'), QRegularExpression::CaseInsensitiveOption);
}

QList<FailurePattern> loadFailurePatterns()
{
    QFile file(":/failures.json");
    const QJsonObject data =
        QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray()).object();
    QHash<QString, QString> titles;
    for (const auto cause : data["causes"].toArray())
        titles.insert(cause.toObject().value("id").toString(),
                      translateResource(cause.toObject().value("title").toString()));
    QList<FailurePattern> patterns;
    for (const auto value : data["patterns"].toArray()) {
        const QJsonObject pattern = value.toObject();
        const QString id = pattern["cause"].toString();
        patterns.append({{id, titles.value(id), {}, translateResource(pattern["advice"].toString())},
                         anyOf(pattern["phrases"].toArray()),
                         pattern["fallback"].toBool()});
    }
    return patterns;
}

const QList<FailurePattern>& failurePatterns()
{
    static const QList<FailurePattern> patterns = loadFailurePatterns();
    return patterns;
}

/// The line around a match, masked before it is shortened so that no part of a secret shows.
QString lineAround(const QString& text, const QRegularExpressionMatch& match)
{
    constexpr qsizetype before = 120;
    constexpr qsizetype longest = 400;
    const qsizetype start = text.lastIndexOf(u'\n', match.capturedStart()) + 1;
    const qsizetype end = text.indexOf(u'\n', match.capturedEnd());
    QString line = maskSecrets(text.mid(start, end < 0 ? -1 : end - start)).simplified();
    line.removeIf([](QChar c) { return c.category() == QChar::Other_Control; });
    if (line.size() <= longest)
        return line;
    const qsizetype from = std::max<qsizetype>(0, line.indexOf(match.captured().simplified()) - before);
    return (from > 0 ? "…" : "") + line.mid(from, longest) + (from + longest < line.size() ? "…" : "");
}

/// A traceback says little until its last line.
QRegularExpressionMatch tellingMatch(const QString& text, const QRegularExpressionMatch& match)
{
    static const QRegularExpression exception(R"(\b[A-Z]\w{0,60}(?:Error|Exception)(?::|$))",
                                              QRegularExpression::MultilineOption);
    const auto raised = match.captured().startsWith("Traceback") ? exception.match(text, match.capturedEnd()) : match;
    return raised.hasMatch() ? raised : match;
}

} // namespace

Explanation explain(const QString& text)
{
    // Consoles and APIs wrap a log in JSON, and colour it.
    static const QRegularExpression colours("\x1b\\[[\\d;]*m");
    static const QRegularExpression errorWord(R"(\b(?:\w{0,60}(?:error|exception)|fatal|failed)\b)",
                                              QRegularExpression::CaseInsensitiveOption);
    const QString plain =
        QString(text).remove(colours).replace("\\n", "\n").replace("\\\"", "\"").replace(u'\r', u'\n');

    Explanation explanation;
    bool isSure = false;
    for (const FailurePattern& pattern : failurePatterns()) {
        const auto isSameCause = [&pattern](const Cause& cause) { return cause.id == pattern.cause.id; };
        if ((pattern.isFallback && isSure)
            || std::any_of(explanation.causes.cbegin(), explanation.causes.cend(), isSameCause))
            continue;
        if (const auto match = pattern.phrases.match(plain); match.hasMatch()) {
            explanation.causes.emplace_back(pattern.cause).evidence = lineAround(plain, tellingMatch(plain, match));
            isSure = isSure || !pattern.isFallback;
        }
    }
    if (const auto match = errorWord.match(plain); match.hasMatch())
        explanation.firstError = lineAround(plain, match);
    return explanation;
}

QStringList causeIds()
{
    QStringList ids;
    for (const FailurePattern& pattern : failurePatterns())
        ids.append(pattern.cause.id);
    ids.removeDuplicates();
    return ids;
}

} // namespace tw
