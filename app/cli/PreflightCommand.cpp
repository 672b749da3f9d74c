#include "app/cli/Commands.h"
#include "models/formats/Json.h"
#include "models/run/Preflight.h"

#include <QCoreApplication>

namespace tw::cli {
namespace {

QString statusId(CheckStatus status)
{
    return QStringList{"passed", "failed", "unknown"}.value(int(status));
}

QString rowsJson(const QList<Preflight::Row>& rows)
{
    Tree checks = Tree::list();
    for (const Preflight::Row& row : rows) {
        Tree entry;
        entry.put("check", row.id);
        entry.put("status", statusId(row.result->status));
        entry.put("message", row.result->message);
        entry.set("remedy", row.result->remedy.isEmpty() ? Tree() : Tree::string(row.result->remedy));
        checks.append(entry);
    }
    Tree json;
    json.set("checks", checks);
    return writeJson(json);
}

} // namespace

QString preflightText(const QList<Preflight::Row>& rows)
{
    QString text;
    for (const Preflight::Row& row : rows) {
        text += QString("%1 %2: %3 [%4]\n")
                    .arg(statusId(row.result->status).leftJustified(7), row.title, row.result->message, row.id);
        if (!row.result->remedy.isEmpty())
            text += "        " + row.result->remedy + u'\n';
    }
    return text;
}

std::unique_ptr<QCoreApplication> startNetworking()
{
    static char name[] = "trainwright-cli";
    static char* arguments[] = {name, nullptr};
    static int count = 1;
    return std::make_unique<QCoreApplication>(count, arguments);
}

ExitStatus runPreflight(const Invocation& call, const ServiceRegistry& registry)
{
    std::optional<OpenedJob> opened = openOrReport(call, registry);
    if (!opened)
        return Unreadable;
    const auto application = startNetworking();
    const GcloudSettings settings(QProcessEnvironment::systemEnvironment());
    registry.service(opened->job).fillFromAccount(opened->job, settings);
    const ExitStatus jobStatus = reportErrors(call, *opened, registry);
    if (const SignIn signIn = SignIn::find(settings); signIn.source != SignIn::Source::None)
        printMessage(signIn.description);
    Preflight preflight(opened->job, registry, settings);
    preflight.wait();
    const QList<Preflight::Row> rows = preflight.rows();
    printResult(call.json ? rowsJson(rows) : preflightText(rows));

    const auto any = [&rows](auto holds) {
        return std::any_of(rows.begin(), rows.end(), [&](const Preflight::Row& row) { return holds(*row.result); });
    };
    if (any([](const CheckResult& result) { return result.status == CheckStatus::Failed; }))
        return JobRefused;
    const bool anyPassed = any([](const CheckResult& result) { return result.status == CheckStatus::Passed; });
    return !anyPassed && any([](const CheckResult& result) { return result.unreachable; }) ? Unreachable : jobStatus;
}

} // namespace tw::cli
