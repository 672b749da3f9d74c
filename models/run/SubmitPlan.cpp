#include "models/run/SubmitPlan.h"

#include "models/base/Duration.h"
#include "models/edit/Summary.h"
#include "models/export/Export.h"
#include "models/export/Uploads.h"
#include "models/formats/Json.h"
#include "models/run/LocalRun.h"

#include <QCryptographicHash>
#include <QDir>

namespace tw {
namespace {

QString describeUpload(const PackedCode& code, const QString& archive)
{
    constexpr qsizetype maxNamed = 6;
    const CodeFacts& facts = code.facts;
    const qsizetype files = std::max<qsizetype>(1, facts.files.files.size());
    const QString text = tr("%1 (%2, packed as %3) to %4")
                             .arg(excerpt(QDir(facts.source.path).dirName()), tr("%Ln files", nullptr, int(files)),
                                  formatBytes(code.archive->size()), excerpt(archive.section(facts.hash, 0, 0)));
    QList<LeftOut> leftOut = facts.source.scriptOnly ? QList<LeftOut>() : facts.files.leftOut;
    std::stable_partition(leftOut.begin(), leftOut.end(), [](const LeftOut& item) { return item.looksLikeData; });
    QStringList names;
    for (const LeftOut& item : leftOut.mid(0, maxNamed))
        names.append(excerpt(item.path));
    if (leftOut.size() > maxNamed)
        names.append(tr("%1 more").arg(leftOut.size() - maxNamed));
    return names.isEmpty() ? text : text + u'\n' + tr("Left out: %1.").arg(joinAnd(names));
}

QString describeWorstCase(const Job& job, const Service& service)
{
    const Money worst = service.costAtLimit(job);
    const auto limit = timeLimitOf(job, service.catalog());
    if (!worst.usd() || !limit)
        return tr("Unknown.");
    if (job.tuning)
        return tr("About %1, if each of its %2 trials runs for %3.")
            .arg(formatMoney(worst), formatNumber(double(job.tuning->maxTrials.valueOr(1))), describeDuration(*limit));
    return tr("About %1, if it runs for %2.").arg(formatMoney(worst), describeDuration(*limit));
}

bool demoRunsCode(const SubmitPlan& plan, const Environment& environment)
{
    const QString buckets = environment.demoBuckets();
    const QString uploaded = LocalRun::archivesOf(plan.job.code).value(0).section("gs://", 1);
    return !buckets.isEmpty() && (!plan.code.isEmpty() || QFileInfo(buckets + u'/' + uploaded).isFile());
}

void noteUnconfirmed(SubmitPlan& plan, const ServiceRegistry& registry, const History& history)
{
    const QString fingerprint = fingerprintOf(plan, registry);
    for (const Submission& earlier : history.load()) {
        if (!earlier.isUnconfirmed() || earlier.job.run.project != plan.job.run.project)
            continue;
        if (earlier.fingerprint == fingerprint)
            plan.unconfirmedTwins.append(earlier);
        plan.caution =
            tr("No reply came when %1 was sent. It may be running, beside this one.").arg(excerpt(earlier.remote.name));
    }
    plan.damagedRecords = history.damagedRecords();
    if (!plan.unconfirmedTwins.isEmpty())
        plan.caution = tr(
            "This job was sent before, and no reply came. If that one can be found, no second is made; if not, there "
            "may end up being two.");
}

} // namespace

QList<CodeFacts> SubmitPlan::codeFacts() const
{
    QList<CodeFacts> facts;
    for (const PackedCode& packed : code)
        facts.append(packed.facts);
    return facts;
}

Result<SubmitPlan> planSubmit(const Job& job, const ServiceRegistry& registry, const Environment& environment,
                              const Cancellation& cancelled)
{
    SubmitPlan plan{sendable(job, registry.service(job).capabilities())};
    dropSubmissionLabel(plan.job);
    for (const CodeSource& source : codeSources(plan.job)) {
        if (job.run.outputFolder.isEmpty())
            return failure(tr("Choose an output folder first."));
        const Result<PackedCode> packed = packCode(source, cancelled);
        if (!packed)
            return tl::make_unexpected(packed.error());
        plan.code.append(*packed);
        registry.code().store(packed->facts);
    }
    if (demoRunsCode(plan, environment))
        plan.demoNotice = tr("The demo runs your code on this computer, with your rights and the system’s Python. It "
                             "installs nothing. Its buckets are folders in %1.")
                              .arg(environment.demoBuckets());
    noteUnconfirmed(plan, registry, History(environment.dataFolder));
    return plan;
}

NamedValue describeUploads(const SubmitPlan& plan)
{
    QStringList uploads;
    for (const Upload& upload : plannedUploads(plan.job, plan.codeFacts()))
        uploads.append(describeUpload(plan.code.at(uploads.size()), upload.archive));
    return {tr("Uploads"), uploads.isEmpty() ? tr("Nothing.") : uploads.join(u'\n')};
}

QList<NamedValue> describePlan(const SubmitPlan& plan, const ServiceRegistry& registry)
{
    const Job& job = plan.job;
    const Service& service = registry.service(job);
    const Cost cost = service.cost(job);
    QList<NamedValue> parts{
        {tr("Name"), excerpt(job.run.name)},
        {service.capabilities().hasProjects() ? tr("Project") : tr("Site"), excerpt(job.run.project)},
        {tr("Region"), excerpt(job.run.region)},
        {tr("Cluster"), describeCluster(job, service)},
        describeUploads(plan),
        {tr("Per hour"),
         tr("%1. %2").arg(cost.total.usd() ? formatMoney(cost.total) : tr("Unknown"), describeBasis(cost))},
        {tr("At its limit"), describeWorstCase(job, service)}};
    parts.prepend({tr("Demo"), plan.demoNotice});
    parts.prepend({tr("Take care"), plan.caution});
    parts.removeIf([](const NamedValue& part) { return part.value.isEmpty(); });
    return parts;
}

QString fingerprintOf(const SubmitPlan& plan, const ServiceRegistry& registry)
{
    const Request request = requestOf(plan.job, plan.codeFacts(), registry);
    const QStringList parts{plan.job.service, request.project, request.region, writeJson(request.body)};
    return QCryptographicHash::hash(parts.join(u'\n').toUtf8(), QCryptographicHash::Sha256).toHex();
}

} // namespace tw
