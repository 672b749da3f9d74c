#include "models/run/Submit.h"

#include "models/edit/Summary.h"
#include "models/export/Export.h"
#include "models/export/Uploads.h"
#include "models/formats/Json.h"
#include "models/job/Duration.h"
#include "models/run/LocalRun.h"

#include <QCryptographicHash>
#include <QDir>
#include <QUuid>

namespace tw {
namespace {

QString describeUpload(const PackedCode& code, const QString& archive)
{
    constexpr qsizetype maxNamed = 6;
    const CodeFacts& facts = code.facts;
    const qsizetype files = std::max<qsizetype>(1, facts.files.files.size());
    const QString text =
        tr("%1 (%2, packed as %3) to %4")
            .arg(excerpt(QDir(facts.source.path).dirName()), counted(files, tr("%1 file"), tr("%1 files")),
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

/// After a lost reply: looks for the job a few times, since a new one may take a moment to be listed.
std::optional<RemoteJob> lookFor(const RemoteJob& expected, Remote& remote, const RetryPolicy& retryPolicy)
{
    RetryPolicy longer = retryPolicy;
    longer.attempts += 2;
    for (int attempt = 1; backOff(attempt, {}, longer, remote.aborted()); ++attempt) {
        if (const auto found = remote.find(expected); found && *found)
            return *found;
    }
    return std::nullopt;
}

bool demoRunsCode(const SubmitPlan& plan, const Environment& environment)
{
    const QString buckets = environment.demoBuckets();
    const QString uploaded = LocalRun::archivesOf(plan.job.code).value(0).section("gs://", 1);
    return !buckets.isEmpty() && (!plan.code.isEmpty() || QFileInfo(buckets + u'/' + uploaded).isFile());
}

QString fingerprintOf(const SubmitPlan& plan, const ServiceRegistry& registry)
{
    const Request request = requestOf(plan.job, plan.codeFacts(), registry);
    const QStringList parts{plan.job.service, request.project, request.region, writeJson(request.body)};
    return QCryptographicHash::hash(parts.join(u'\n').toUtf8(), QCryptographicHash::Sha256).toHex();
}

void noteUnconfirmed(SubmitPlan& plan, const ServiceRegistry& registry, const History& history)
{
    const QString fingerprint = fingerprintOf(plan, registry);
    for (const Submission& earlier : history.load()) {
        if (!earlier.isUnconfirmed() || earlier.job.run.project != plan.job.run.project)
            continue;
        if (earlier.fingerprint == fingerprint)
            plan.unconfirmedTwin = earlier;
        plan.caution =
            tr("No reply came when %1 was sent. It may be running, beside this one.").arg(excerpt(earlier.remote.name));
    }
    if (plan.unconfirmedTwin)
        plan.caution = tr(
            "This job was sent before, and no reply came. If that one can be found, no second is made; if not, there "
            "may end up being two.");
}

Submission confirmed(Submission submission, const RemoteJob& made, const History& history)
{
    submission.learn(made);
    // If this fails, the record that was saved before sending still finds the job by its label.
    std::ignore = history.save(submission);
    return submission;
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
        {service.capabilities().has(FieldId::Project) ? tr("Project") : tr("Site"), excerpt(job.run.project)},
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

QString reasonToConfirmByName(const Job& job, const ServiceRegistry& registry, double aboveUsd)
{
    const auto worst = registry.service(job).costAtLimit(job).usd();
    if (!worst)
        return tr("What this job can cost is not known.");
    return *worst > aboveUsd ? tr("This job can cost more than %1.").arg(formatMoney({aboveUsd}, 0)) : QString();
}

QList<Finding> blockersOf(const Job& job, const ServiceRegistry& registry)
{
    QList<Finding> findings = registry.check(job);
    findings.removeIf([](const Finding& finding) { return finding.severity > Severity::Todo; });
    return findings;
}

CloudResult<void> uploadCode(const SubmitPlan& plan, Remote& remote, const SubmitProgress& progress)
{
    const QList<Upload> uploads = plannedUploads(plan.job, plan.codeFacts());
    for (qsizetype i = 0; i < uploads.size(); ++i) {
        const QString stage = tr("Uploading %1…").arg(excerpt(QDir(uploads[i].source.path).dirName()));
        auto uploaded = remote.upload(*plan.code.at(i).archive, uploads[i].archive,
                                      [&](qint64 done, qint64 total) { progress(stage, done, total); });
        if (!uploaded)
            return uploaded;
    }
    return {};
}

CloudResult<Submission> submit(const SubmitPlan& plan, Remote& remote, const ServiceRegistry& registry,
                               const Environment& environment, const SubmitProgress& progress)
{
    const History history(environment.dataFolder);
    const Service& service = registry.service(plan.job);
    if (plan.job.run.region.isEmpty()
        || (plan.job.run.project.isEmpty() && service.capabilities().has(FieldId::Project)))
        return cloudFailure(CloudFailure::Kind::Refused,
                            tr("The job names no project or no region, so there is nowhere to send it."));
    progress(tr("Signing in…"), 0, 0);
    if (const auto signedIn = remote.signIn(); !signedIn)
        return tl::make_unexpected(signedIn.error());
    if (const auto& twin = plan.unconfirmedTwin) {
        progress(tr("Looking for the earlier submission…"), 0, 0);
        const auto found = remote.find(twin->remote);
        if (!found)
            return cloudFailure(
                CloudFailure::Kind::Unreachable,
                tr("Nothing was sent, because the earlier submission could not be looked for. To send it "
                   "regardless, remove that one from the Jobs window. %1")
                    .arg(found.error().message));
        if (const std::optional<RemoteJob>& made = *found) {
            progress(tr("The earlier submission was found, so no second job is made."), 0, 0);
            return confirmed(*twin, *made, history);
        }
    }
    if (const auto uploaded = uploadCode(plan, remote, progress); !uploaded)
        return tl::make_unexpected(uploaded.error());

    Job marked = plan.job;
    const QString id = QUuid::createUuid().toString(QUuid::Id128);
    marked.run.labels.append({submissionLabel, id});
    const Request request = requestOf(marked, plan.codeFacts(), registry);
    const Submission submission{{.address = {service.id(), request.kind, request.project, request.region},
                                 .name = plan.job.run.name,
                                 .created = QDateTime::currentDateTimeUtc(),
                                 .submissionId = id},
                                plan.job,
                                true,
                                fingerprintOf(plan, registry)};
    if (const Result<void> saved = history.save(submission); !saved)
        return cloudFailure(CloudFailure::Kind::Unreachable,
                            tr("Nothing was sent, because the job could not be noted in the history first. %1")
                                .arg(saved.error().message));

    progress(tr("Creating the job…"), 0, 0);
    const CloudResult<RemoteJob> made = remote.create(request);
    if (made)
        return confirmed(submission, *made, history);
    if (made.error().kind != CloudFailure::Kind::Unknown) {
        history.forget(submission);
        return tl::make_unexpected(made.error());
    }
    progress(tr("No clear answer came. Looking for the job…"), 0, 0);
    if (const auto found = lookFor(submission.remote, remote, environment.retryPolicy))
        return confirmed(submission, *found, history);
    return cloudFailure(CloudFailure::Kind::Unknown, tr("%1 The job may have been created all the same, so it was not "
                                                        "sent again. If it was, it has the label %2=%3.")
                                                         .arg(made.error().message, submissionLabel, id));
}

} // namespace tw
