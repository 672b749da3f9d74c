#include "app/cli/Commands.h"
#include "models/formats/Json.h"
#include "models/presets/NewJob.h"
#include "models/run/Preflight.h"

#include <QCoreApplication>

namespace tw::cli {
namespace {

QString statusId(CheckStatus status)
{
    switch (status) {
    case CheckStatus::Passed:
        return "passed";
    case CheckStatus::Failed:
        return "failed";
    case CheckStatus::Unknown:
        return "unknown";
    }
    return {};
}

QString rowsJson(const PreflightRows& rows)
{
    Tree checks = Tree::list();
    for (const PreflightRow& row : rows) {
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

QString preflightText(const PreflightRows& rows)
{
    QString text;
    for (const PreflightRow& row : rows) {
        text += QString("%1 %2: %3 [%4]\n")
                    .arg(statusId(row.result->status).leftJustified(7), row.title, row.result->message, row.id);
        if (!row.result->remedy.isEmpty())
            text += "        " + row.result->remedy + u'\n';
    }
    return text;
}

ExitStatus runPreflight(const Invocation& call, const ServiceRegistry& registry)
{
    std::optional<OpenedJob> opened = openOrReport(call, registry);
    if (!opened)
        return Unreadable;
    const Environment environment = Environment::ofUser();
    const Account& account = environment.account(registry.service(opened->job));
    fillMissingPlace(opened->job, account.defaultPlace());
    const ExitStatus jobStatus = reportErrors(call, *opened, registry);
    if (const SignInStatus signIn = account.status(); signIn.isSignedIn)
        printMessage(signIn.description);

    const PreflightRows rows = tw::runPreflight(opened->job, registry, environment, false);
    printResult(call.json ? rowsJson(rows) : preflightText(rows));
    if (countOf(rows, CheckStatus::Failed) > 0)
        return JobRefused;
    const bool wasUnreachable =
        std::any_of(rows.begin(), rows.end(), [](const PreflightRow& row) { return row.result->unreachable; });
    return wasUnreachable && countOf(rows, CheckStatus::Passed) == 0 ? Unreachable : jobStatus;
}

} // namespace tw::cli
