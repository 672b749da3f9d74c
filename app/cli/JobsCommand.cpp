#include "app/cli/Commands.h"
#include "app/cli/JobActions.h"
#include "models/base/Secrets.h"
#include "models/edit/Summary.h"
#include "models/formats/CommandLine.h"
#include "models/formats/Json.h"
#include "models/run/LogFollower.h"
#include "models/run/SubmissionStatus.h"
#include "models/run/Trials.h"

namespace tw::cli {
namespace {

Tree timeOrNull(const QDateTime& time)
{
    return textOrNull(time.toUTC().toString(Qt::ISODate));
}

Tree trialJson(const Trial& trial)
{
    static const QStringList states{"waiting", "running", "succeeded", "failed", "stopped"};
    Tree values = Tree::map();
    for (const NamedValue& value : trial.values)
        values.set(value.name, Tree::string(value.value));
    Tree json;
    json.set("id", Tree::string(trial.id));
    json.set("state", Tree::string(states.at(qsizetype(trial.state))));
    json.set("metric", numberOrNull(trial.metric));
    json.set("values", values);
    return json;
}

class JobsCommand {
public:
    JobsCommand(const Invocation& call, const ServiceRegistry& registry, const Service& service)
        : m_call(call), m_registry(registry), m_service(service)
    {
    }

    ExitStatus run()
    {
        if (m_call.action == "list")
            return list();
        if (const ExitStatus found = find(); found != Fine)
            return found;
        if (m_call.action == "logs")
            return printLog(m_call, m_job, m_registry, m_environment);
        if (m_call.action == "download")
            return downloadResults(m_call, m_job, m_environment);
        const ExitStatus status = m_call.action == "wait"     ? waitAndReport(m_job, m_registry, m_environment)
                                  : m_call.action == "cancel" ? cancel()
                                                              : Fine;
        if (m_call.json) {
            Tree json = detailedJson();
            if (m_call.action == "show")
                json.set("usage", usageJson());
            printResult(writeJson(json));
        } else if (m_call.action == "show") {
            show();
        }
        return status;
    }

private:
    std::unique_ptr<Remote> remoteFor(const Submission& job) const
    {
        return m_environment.connect(m_registry.service(job.job), m_never);
    }

    /// The options' project and region, or else the account's. Nothing if either is missing.
    std::optional<JobAddress> place() const
    {
        const Place usual = m_environment.account(m_service).defaultPlace();
        const JobAddress address{m_service.id(),
                                 {},
                                 m_call.overrides.texts.value(FieldId::Project, usual.project),
                                 m_call.overrides.texts.value(FieldId::Region, usual.region)};
        const bool isWhole =
            !address.region.isEmpty() && (!address.project.isEmpty() || !m_service.capabilities().hasProjects());
        return isWhole ? std::optional(address) : std::nullopt;
    }

    QList<Submission> history() const
    {
        QList<Submission> jobs = History(m_environment.dataFolder).load();
        jobs.removeIf([this](const Submission& job) {
            const auto differs = [this](FieldId id, const QString& value) {
                return m_call.overrides.texts.value(id, value) != value;
            };
            return !m_registry.findService(job.job.service) || differs(FieldId::Project, job.remote.address.project)
                   || differs(FieldId::Region, job.remote.address.region);
        });
        return jobs;
    }

    CloudResult<Submission> refresh(const Submission& job) const
    {
        CloudResult<Submission> fresh = refreshed(job, *remoteFor(job));
        if (fresh && fresh->isOwn)
            std::ignore = History(m_environment.dataFolder).save(*fresh); // The cloud has the truth.
        return fresh;
    }

    ExitStatus find()
    {
        for (const Submission& job : history()) {
            if (job.remote.address.id != m_call.jobId && job.remote.submissionId != m_call.jobId)
                continue;
            const CloudResult<Submission> fresh = refresh(job);
            const bool canWaitItOut =
                m_call.action == "wait" && m_environment.account(m_registry.service(job.job)).status().isSignedIn;
            if (!fresh && (!canWaitItOut || fresh.error().kind == CloudFailure::Kind::Refused))
                return reportFailure(fresh.error());
            m_job = fresh.value_or(job);
            if (!m_job.isUnconfirmed() || m_call.action == "show" || m_call.action == "wait")
                return Fine;
            printMessage(tw::tr("No reply came when this job was sent, and it has not been found since."));
            return Unreachable;
        }

        std::optional<JobAddress> address = place();
        if (!address) {
            printMessage(
                tw::tr("%1 is not in your history. Give its --project and --region.").arg(excerpt(m_call.jobId)));
            return Unreadable;
        }
        address->id = m_call.jobId;
        const CloudResult<RemoteJob> remote = m_environment.connect(m_service, m_never)->get(*address);
        if (!remote)
            return reportFailure(remote.error());
        m_job = fromListing(*remote, m_registry);
        m_job.job = withDetails(m_job, *remoteFor(m_job), m_registry).value_or(m_job).job;
        return Fine;
    }

    Tree jsonOf(const Submission& job) const
    {
        const RemoteJob& remote = job.remote;
        Tree json;
        json.set("id", textOrNull(remote.address.id));
        json.set("name", Tree::string(remote.name));
        json.set("state", Tree::string(job.isUnconfirmed() ? "unconfirmed" : jobStateId(remote.state)));
        json.set("service", Tree::string(remote.address.service));
        json.set("project", textOrNull(remote.address.project));
        json.set("region", Tree::string(remote.address.region));
        json.set("created", timeOrNull(remote.created));
        json.set("started", timeOrNull(remote.started));
        json.set("ended", timeOrNull(remote.ended));
        json.set("usd", numberOrNull(costSoFar(job, m_registry, QDateTime::currentDateTimeUtc()).usd()));
        json.set("error", textOrNull(remote.error));
        json.set("output", textOrNull(job.job.run.outputFolder));
        json.set("url",
                 textOrNull(job.isUnconfirmed() ? QString() : m_registry.service(job.job).consoleUrl(remote.address)));
        return json;
    }

    /// With a tuning job's trials, and for the best one the arguments that train with its values.
    Tree detailedJson() const
    {
        Tree json = jsonOf(m_job);
        if (!m_job.job.tuning)
            return json;
        const Service& service = m_registry.service(m_job.job);
        const QList<Trial> trials = trialsOf(m_job, service);
        Tree all = Tree::list();
        for (const Trial& trial : trials)
            all.append(trialJson(trial));
        Tree best;
        if (const std::optional<Trial> trial = bestTrial(trials, service.studyOf(*m_job.job.tuning))) {
            m_registry.code().readUnknown(m_job.job);
            const ScriptOptions options = m_registry.code().factsOf(m_job.job).value(0).script.options;
            best = trialJson(*trial);
            best.set("args", Tree::list(plainJobFrom(m_job.job, *trial, options).code.args));
        }
        json.set("trials", all);
        json.set("best", best);
        return json;
    }

    Tree usageJson() const
    {
        const MachineUsage usage = m_job.remote.started.isValid()
                                       ? remoteFor(m_job)->usage(m_job.remote).value_or(MachineUsage())
                                       : MachineUsage();
        Tree json;
        for (const auto& [name, share] : {std::pair("gpu", usage.gpu),
                                          {"gpu_memory", usage.gpuMemory},
                                          {"cpu", usage.cpu},
                                          {"memory", usage.memory}}) {
            if (share)
                json.set(name, numberOrNull(share));
        }
        return json;
    }

    ExitStatus list() const
    {
        ExitStatus status = Fine;
        QList<Submission> jobs = history();
        for (Submission& job : jobs) {
            const CloudResult<Submission> fresh = job.remote.isFinished() || status != Fine ? job : refresh(job);
            job = fresh.value_or(job);
            if (!fresh && fresh.error().kind != CloudFailure::Kind::Refused)
                status = reportFailure(fresh.error());
        }
        if (const std::optional<JobAddress> address = place(); !address) {
            printMessage(
                tw::tr("These are only the jobs from this computer. Give --project and --region to see the others."));
        } else if (const auto listing = m_environment.connect(m_service, m_never)->list(*address, {}); !listing) {
            status = reportFailure(listing.error());
        } else {
            for (const RemoteJob& remote : listing->jobs) {
                if (std::none_of(jobs.cbegin(), jobs.cend(), [&remote](const Submission& own) {
                        return own.remote.address.id == remote.address.id;
                    }))
                    jobs.append(fromListing(remote, m_registry));
            }
        }

        std::stable_sort(jobs.begin(), jobs.end(),
                         [](const Submission& a, const Submission& b) { return a.remote.created > b.remote.created; });
        Tree all = Tree::list();
        QString text;
        for (const Submission& job : std::as_const(jobs)) {
            all.append(jsonOf(job));
            const QString id = job.isUnconfirmed() ? job.remote.submissionId : job.remote.address.id;
            text += QStringList{id.leftJustified(19), describeState(job).leftJustified(13),
                                job.remote.created.toLocalTime().toString("yyyy-MM-dd hh:mm"), excerpt(job.remote.name)}
                        .join("  ")
                    + u'\n';
        }
        Tree json;
        json.set("jobs", all);
        printResult(m_call.json ? writeJson(json) : text);
        return status;
    }

    void show() const
    {
        const QDateTime now = QDateTime::currentDateTimeUtc();
        const Service& service = m_registry.service(m_job.job);
        const std::optional<qint64> seconds = elapsedSeconds(m_job.remote, now);
        const Tree best = detailedJson()["best"];
        const QList<NamedValue> lines{
            {tw::tr("Name"), excerpt(m_job.remote.name)},
            {tw::tr("State"), describeState(m_job)},
            {tw::tr("Machines"), describeMachines(m_job.job, service)},
            {tw::tr("Time"), seconds ? describeElapsed(*seconds) : QString()},
            {tw::tr("Cost"), seconds ? formatMoney(costSoFar(m_job, m_registry, now)) : QString()},
            {tw::tr("Output"), m_job.job.run.outputFolder},
            {tw::tr("Best"), best.isNull() ? QString()
                                           : tw::tr("%1 in trial %2, with %3")
                                                 .arg(best["metric"].text(), best["id"].text(),
                                                      maskSecrets(joinCommandLine(best["args"].strings())))},
            {tw::tr("Error"), m_job.remote.error},
            {tw::tr("Console"), jsonOf(m_job)["url"].text()}};
        for (const NamedValue& line : lines) {
            if (!line.value.isEmpty())
                printResult(line.name.leftJustified(10) + withoutTerminalCodes(line.value) + u'\n');
        }
    }

    ExitStatus cancel()
    {
        if (m_job.remote.isFinished()) {
            printMessage(tw::tr("The job has already ended."));
            return Fine;
        }
        if (const CloudResult<void> cancelled = remoteFor(m_job)->cancel(m_job.remote.address); !cancelled)
            return reportFailure(cancelled.error());
        m_job = refresh(m_job).value_or(m_job);
        printMessage(tw::tr("The service is canceling the job."));
        return Fine;
    }

    const Invocation& m_call;
    const ServiceRegistry& m_registry;
    const Service& m_service;
    const Environment m_environment = Environment::ofUser();
    const Cancellation m_never = false;
    Submission m_job;
};

} // namespace

ExitStatus runJobs(const Invocation& call, const ServiceRegistry& registry)
{
    const Service* service =
        call.service.isEmpty() ? registry.services().first() : serviceOrReport(call.service, registry);
    return service ? JobsCommand(call, registry, *service).run() : Unreadable;
}

} // namespace tw::cli
