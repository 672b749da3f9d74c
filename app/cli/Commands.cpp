#include "app/cli/Commands.h"

#include "app/cli/Terminal.h"
#include "models/code/Entries.h"
#include "models/edit/Fixes.h"
#include "models/formats/Json.h"
#include "models/formats/TextFile.h"
#include "models/job/Names.h"
#include "models/planning/Fallbacks.h"
#include "models/run/PriceCache.h"
#include "models/run/TrialRun.h"

#include <QFile>
#include <QFileInfo>
#include <QLocale>

#include <cstdio>

namespace tw::cli {
namespace {

Result<OpenedJob> openInput(const QString& path, const Invocation& call, const ServiceRegistry& registry,
                            CodeReading reading)
{
    QFile standardInput;
    const Result<QByteArray> bytes = path == "-" && standardInput.open(standardInputDescriptor, QIODevice::ReadOnly)
                                         ? readAll(standardInput)
                                         : readFile(path);
    Result<OpenedJob> opened = bytes.and_then([&](const QByteArray& content) {
        return openJob(content, registry, path == "-" ? QString() : QFileInfo(path).absolutePath());
    });
    if (!opened && isTrainingScript(path))
        opened.error().message += u' ' + tr("If this is your training script, try “trainwright-cli inspect” on it.");
    if (!opened)
        return opened;
    const QList<OpenedJob> choices = opened->choices();
    if (call.job > choices.size())
        return failure(tr("This file has no job %1. It contains %2.").arg(call.job).arg(choices.size()));
    opened = call.job > 0 ? choices[call.job - 1] : opened->withOthersTold();
    if (const Result<void> applied = applyOverrides(opened->job, call.overrides, registry); !applied)
        return tl::make_unexpected(applied.error());
    if (reading == CodeReading::Facts)
        registry.code().readUnknown(opened->job);
    return opened;
}

QList<Finding> findingsOf(const OpenedJob& opened, const ServiceRegistry& registry)
{
    QList<Finding> findings = registry.check(opened.job) + opened.findings;
    for (Finding& finding : findings) {
        finding.line = opened.lineOf(finding, registry);
        finding = opened.placed(finding);
    }
    std::stable_sort(findings.begin(), findings.end(),
                     [](const auto& a, const auto& b) { return a.severity < b.severity; });
    return findings;
}

Finding unreadable(const Failure& failure)
{
    return {.rule = "unreadable", .message = failure.message, .line = failure.line};
}

Tree findingJson(const Finding& finding, const Job* job, const ServiceRegistry& registry)
{
    Tree fixes = Tree::list();
    const QList<Fix> working = job ? workingFixes(*job, finding, registry) : QList<Fix>();
    for (const Fix& fix : working) {
        Tree entry;
        entry.set("title", Tree::string(fix.title));
        fixes.append(entry);
    }
    Tree json;
    json.set("rule", Tree::string(finding.rule));
    json.set("severity", Tree::string(severityId(finding.severity)));
    json.set("field", textOrNull(job ? registry.service(*job).pathOf(*job, finding.field).toString() : QString()));
    json.set("line", finding.line > 0 ? Tree::number(finding.line) : Tree());
    if (finding.cell > 0)
        json.set("cell", Tree::number(finding.cell));
    json.set("message", Tree::string(finding.message));
    json.set("fixes", fixes);
    return json;
}

Tree costJson(const Cost& cost)
{
    Tree roles = Tree::list();
    for (const RoleCost& role : cost.roles) {
        Tree entry;
        entry.set("role", Tree::string(roleId(role.pool.role)));
        entry.set("count", role.pool.count.value() ? role.pool.count.toTree() : Tree());
        entry.set("machine", textOrNull(role.pool.hardware.machine));
        entry.set("usd_per_hour", numberOrNull(role.price.usd()));
        roles.append(entry);
    }
    Tree json;
    json.set("usd_per_hour", numberOrNull(cost.total.usd()));
    json.set("roles", roles);
    json.set("parallel_trials", Tree::number(cost.parallelClusters));
    json.set("training_units", numberOrNull(cost.trainingUnits));
    json.set("estimate", Tree::boolean(cost.total.estimate));
    json.set("region", Tree::string(cost.region));
    json.set("price_date", textOrNull(cost.priceDate));
    return json;
}

QString costText(const Cost& cost, const Catalog& catalog)
{
    QString text;
    for (const RoleCost& role : cost.roles) {
        const QString name =
            cost.roles.size() == 1 && role.pool.role == Role::Master ? tr("Machine") : roleLabel(role.pool.role);
        const QString what =
            tr("%1 × %2").arg(excerpt(role.pool.count.text()), describeHardware(role.pool.hardware, catalog));
        text += QString("%1 %2 %3\n").arg(name.leftJustified(18), what.leftJustified(44), formatMoney(role.price, 4));
    }
    return text
           + QString("%1 %2\n%3\n")
                 .arg(tr("Total per hour").leftJustified(63), formatMoney(cost.total, 4), describeBasis(cost));
}

} // namespace

Tree textOrNull(const QString& text)
{
    return text.isEmpty() ? Tree() : Tree::string(text);
}

Tree numberOrNull(std::optional<double> value)
{
    return value ? Tree::scalar(Tree::Kind::Number, QString::number(*value, 'g', 15)) : Tree();
}

std::optional<OpenedJob> openOrReport(const Invocation& call, const ServiceRegistry& registry, CodeReading reading)
{
    const Result<OpenedJob> opened = openInput(call.files.first(), call, registry, reading);
    if (opened)
        return *opened;
    printMessage(findingLine(call.files.first(), unreadable(opened.error())));
    return std::nullopt;
}

QStringList applyTrial(const Invocation& call, Job& job, const ServiceRegistry& registry)
{
    if (!call.trial)
        return {};
    const Job whole = std::exchange(job, trialRunOf(job, registry, QDateTime::currentDateTime()));
    return untestedByTrial(whole, job, registry);
}

ExitStatus reportErrors(const Invocation& call, const OpenedJob& opened, const ServiceRegistry& registry)
{
    const QList<Finding> findings = findingsOf(opened, registry);
    const qsizetype errors = countOf(findings, Severity::Error);
    for (const Finding& error : findings.first(errors))
        printMessage(findingLine(call.files.first(), error));
    return errors > 0 ? JobRefused : Fine;
}

QString findingLine(const QString& path, const Finding& finding)
{
    return describeFailure(
        finding.cell > 0 ? tr("%1, cell %2").arg(path).arg(finding.cell) : path,
        {QString("%1: %2 [%3]").arg(severityId(finding.severity), finding.message, finding.rule), finding.line});
}

QList<Finding> reportFindings(const Invocation& call, const OpenedJob& opened, const ServiceRegistry& registry)
{
    QList<Finding> findings = findingsOf(opened, registry);
    for (const Finding& finding : std::as_const(findings)) {
        if (finding.severity != Severity::Note)
            printMessage(findingLine(call.files.first(), finding));
    }
    return findings;
}

const Service* serviceOrReport(const QString& id, const ServiceRegistry& registry)
{
    QStringList ids;
    for (const Service* service : registry.services())
        ids.append(service->id());
    if (!ids.contains(id))
        printMessage(tr("--to must be %1, not “%2”.").arg(joinOr(ids), excerpt(id)));
    return registry.findService(id);
}

ExitStatus runCheck(const Invocation& call, const ServiceRegistry& registry)
{
    ExitStatus status = Fine;
    Tree files = Tree::list();
    for (const QString& path : call.files) {
        const Result<OpenedJob> opened = openInput(path, call, registry, CodeReading::Facts);
        const QList<Finding> findings = opened ? findingsOf(*opened, registry) : QList{unreadable(opened.error())};
        const qsizetype faults =
            call.strict ? findings.size() - countOf(findings, Severity::Note) : countOf(findings, Severity::Error);
        status = std::max(status, !opened ? Unreadable : faults > 0 ? JobRefused : Fine);

        Tree reported = Tree::list();
        for (const Finding& finding : findings) {
            if (call.json)
                reported.append(findingJson(finding, opened ? &opened->job : nullptr, registry));
            else
                printResult(findingLine(path, finding) + u'\n');
        }
        Tree file;
        file.set("path", Tree::string(path));
        file.set("service", opened ? Tree::string(opened->job.service) : Tree());
        file.set("findings", reported);
        files.append(file);
    }
    if (call.json) {
        Tree json;
        json.set("files", files);
        printResult(writeJson(json));
    }
    return status;
}

ExitStatus runCost(const Invocation& call, const ServiceRegistry& registry)
{
    auto opened = openOrReport(call, registry);
    if (!opened)
        return Unreadable;
    applyTrial(call, opened->job, registry);
    const Service& service = registry.service(opened->job);
    if (call.live) {
        const Environment environment = Environment::ofUser();
        const QString& own = opened->job.run.project;
        if (const auto fetched = useLivePrices(
                service, own.isEmpty() ? environment.account(service).defaultPlace().project : own, environment, false);
            !fetched)
            printMessage(tr("Today’s prices can’t be fetched. %1").arg(fetched.error().message));
    }
    const Cost cost = service.cost(opened->job);
    Tree json = costJson(cost);
    QString text = costText(cost, service.catalog());
    Tree fallbacks;
    for (const Job& fallback : registry.fallbacksOf(opened->job)) {
        fallbacks.append(costJson(service.cost(fallback)));
        text += tr("Fallback %1: %2, %3")
                    .arg(QString::number(fallbacks.size()),
                         describeAttempt(fallback, service.catalog(), service.capabilities()),
                         formatRate(service.cost(fallback).total))
                + u'\n';
    }
    json.put("fallbacks", fallbacks);
    json.put("live_price_date", cost.livePriceDate);
    printResult(call.json ? writeJson(json) : text);
    if (call.json && cost.regionAssumed)
        printMessage(tr("The job has no region, so %1 is assumed.").arg(cost.region));

    return reportErrors(call, *opened, registry);
}

} // namespace tw::cli
