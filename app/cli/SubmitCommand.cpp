#include "app/cli/Commands.h"
#include "models/diagnose/Explain.h"
#include "models/formats/Json.h"
#include "models/presets/Preferences.h"
#include "models/run/Preflight.h"
#include "models/run/Refusal.h"
#include "models/run/Submit.h"

#include <QSettings>

namespace tw::cli {
namespace {

ExitStatus confirm(const Job& job, const ServiceRegistry& registry)
{
    const Preferences preferences = Preferences::load(QSettings("trainwright", "trainwright"));
    const QString reason = reasonToConfirmByName(job, registry, preferences.confirmByNameAbove());
    const QString answer =
        ask(reason.isEmpty() ? tr("Submit it? [y/N]") : tr("%1 Type its name to submit it:").arg(reason));
    if (answer.isNull()) {
        printMessage(tr("Nothing was submitted, because there is nobody to ask. --yes submits without asking."));
        return Unreadable;
    }
    if (reason.isEmpty() ? matchesWhole("(?i)y|yes", answer) : answer == job.run.name.trimmed())
        return Fine;
    printMessage(tr("Nothing was submitted."));
    return JobRefused;
}

bool passesPreflight(const Job& job, const ServiceRegistry& registry, const Environment& environment)
{
    if (registry.service(job).preflightChecks(job).isEmpty())
        return true;
    Preflight preflight(job, registry, environment.gcloud, environment.retryPolicy);
    preflight.wait();
    QList<Preflight::Row> rows = preflight.rows();
    rows.removeIf(
        [](const Preflight::Row& row) { return row.result->status == CheckStatus::Passed || row.id == "sign-in"; });
    if (!rows.isEmpty())
        printMessage(preflightText(rows).chopped(1));
    return std::none_of(rows.cbegin(), rows.cend(),
                        [](const Preflight::Row& row) { return row.result->status == CheckStatus::Failed; });
}

ExitStatus reportFailure(const CloudFailure& failure, const QString& path, const OpenedJob& opened,
                         const ServiceRegistry& registry)
{
    if (failure.kind != CloudFailure::Kind::Refused) {
        printMessage(failure.message);
        return Unreachable;
    }
    for (Finding finding : placeRefusal(failure.message, opened.job, registry)) {
        finding.line = opened.lineOf(finding, registry);
        printMessage(findingLine(path, finding));
    }
    for (const Cause& cause : explain(failure.message).causes)
        printMessage(QString("%1 [%2]\n  %3").arg(cause.title, cause.id, cause.advice));
    return JobRefused;
}

void printSubmitted(const JobAddress& address, const Service& service, bool asJson)
{
    const QString url = service.consoleUrl(address);
    Tree json;
    json.set("id", Tree::string(address.id));
    json.set("url", url.isEmpty() ? Tree() : Tree::string(url));
    printResult(asJson ? writeJson(json) : (excerpt(address.id) + u'\n' + url).trimmed() + u'\n');
}

} // namespace

ExitStatus runSubmit(const Invocation& call, const ServiceRegistry& registry)
{
    std::optional<OpenedJob> opened = openOrReport(call, registry);
    if (!opened)
        return Unreadable;
    const auto application = startNetworking();
    const Environment environment = Environment::ofUser();
    Job& job = opened->job;
    registry.service(job).fillFromAccount(job, environment.gcloud);
    reportFindings(call, *opened, registry);
    if (!blockersOf(job, registry).isEmpty() && !call.force) {
        printMessage(tr("Nothing was submitted, because the job has errors or todos. --force submits it as it is; the "
                        "service may refuse it, or run and bill a job that can’t work."));
        return JobRefused;
    }
    const Result<SubmitPlan> plan = planSubmit(job, registry, environment, false);
    if (!plan) {
        printMessage(plan.error().message);
        return JobRefused;
    }
    if (call.preflight && !passesPreflight(job, registry, environment) && !call.force) {
        printMessage(tr("Nothing was submitted, because a check failed. --no-preflight skips the checks."));
        return JobRefused;
    }
    for (const NamedValue& part : describePlan(*plan, registry))
        printMessage(part.name.leftJustified(14) + QString(part.value).replace(u'\n', u'\n' + QString(14, u' ')));

    if (const ExitStatus answer = call.yes ? Fine : confirm(job, registry); answer != Fine)
        return answer;

    const Service& service = registry.service(job);
    QString said;
    const auto submitted =
        submit(*plan, *service.connect(environment.gcloud, environment.retryPolicy), registry, environment,
               [&said](const QString& stage, qint64 done, qint64 total) {
                   const QString line = total > 0 ? QString("%1 %2%").arg(stage).arg(10 * (10 * done / total)) : stage;
                   if (std::exchange(said, line) != line)
                       printMessage(line);
               });
    if (!submitted)
        return reportFailure(submitted.error(), call.files.first(), *opened, registry);
    printSubmitted(submitted->remote.address, service, call.json);
    return Fine;
}

} // namespace tw::cli
