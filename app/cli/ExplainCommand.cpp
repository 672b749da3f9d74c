#include "app/cli/Commands.h"
#include "app/cli/Terminal.h"
#include "models/code/CodeReading.h"
#include "models/diagnose/Troubleshooting.h"
#include "models/formats/Json.h"
#include "models/formats/TextFile.h"

#include <QFile>
#include <QStringDecoder>

#include <cstdio>

namespace tw::cli {
namespace {

/// A log can be any size, and its end tells the most.
constexpr qsizetype keptLogBytes = qsizetype(16) * 1024 * 1024;

Result<QString> readLogEnd(const QString& path)
{
    QFile file(path);
    if (!(path == "-" ? file.open(standardInputDescriptor, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return failure(tr("The file can’t be read: %1.").arg(file.errorString()));
    QByteArray bytes = file.read(keptLogBytes);
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    for (QByteArray more = file.read(keptLogBytes); !more.isEmpty(); more = file.read(keptLogBytes))
        bytes = (bytes + more).right(keptLogBytes);
    return QString(decoder.decode(bytes));
}

Tree explanationJson(const Explanation& explanation)
{
    Tree causes = Tree::list();
    for (const Cause& cause : explanation.causes) {
        Tree entry;
        entry.put("cause", cause.id);
        entry.put("evidence", cause.evidence);
        entry.put("advice", cause.advice);
        causes.append(entry);
    }
    Tree json;
    json.set("causes", causes);
    json.set("first_error", explanation.firstError.isEmpty() ? Tree() : Tree::string(explanation.firstError));
    return json;
}

QString explanationText(const Explanation& explanation, const ServiceRegistry& registry)
{
    QStringList parts;
    for (const Cause& cause : explanation.causes)
        parts.append(QString("%1 [%2]\n  > %3\n  %4").arg(cause.title, cause.id, cause.evidence, cause.advice));
    if (parts.isEmpty()) {
        parts.append(tr("No known cause found for this error."));
        if (!explanation.firstError.isEmpty())
            parts.append(tr("First error:") + "\n  > " + explanation.firstError);
        for (const TroubleshootingStep& step : troubleshootingSteps(nullptr, registry))
            parts.append(step.title + "\n  " + step.advice);
    }
    return parts.join("\n\n") + u'\n';
}

} // namespace

ExitStatus runExplain(const Invocation& call, const ServiceRegistry& registry)
{
    const Result<QString> text = readLogEnd(call.files.first());
    if (!text) {
        printMessage(describeFailure(call.files.first(), text.error()));
        return Unreadable;
    }
    const Overrides& overrides = call.overrides;
    const CodeFacts facts = overrides.code.isEmpty()
                                ? CodeFacts()
                                : readCode(sourceOf(locateProject(overrides.code, overrides.entry, false)), false);
    const Explanation explanation = explain(*text, facts);
    printResult(call.json ? writeJson(explanationJson(explanation)) : explanationText(explanation, registry));
    return Fine;
}

} // namespace tw::cli
