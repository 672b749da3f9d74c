#include "app/demo/DemoRuns.h"

#include "app/demo/DemoTrials.h"
#include "models/base/Platform.h"

namespace tw::fake {
namespace {

const Tree& specOf(const FakeJob& job)
{
    return job.body[job.body.has("trialJobSpec") ? "trialJobSpec" : "jobSpec"];
}

QString outputFolderOf(const FakeJob& job)
{
    const QString folder =
        job.body.at("trainingInput.jobDir").text() + specOf(job).at("baseOutputDirectory.outputUriPrefix").text();
    return folder.isEmpty() ? "gs://demo-bucket/output" : folder;
}

/// The trials share this one computer.
constexpr qint64 maxTrialsAtOnce = 4;

QString exitMessage(int status)
{
    return QString("The replica workerpool0-0 exited with a non-zero status of %1.").arg(status);
}

/// What the first machine runs.
Code firstMachinesCode(const FakeJob& job, const Trial& trial = {})
{
    if (const Tree& input = job.body["trainingInput"]; !input.isNull()) {
        QStringList arguments = input["args"].strings() + trialArguments(trial.values);
        if (input.has("jobDir"))
            arguments << "--job-dir"
                      << "/gcs/" + input["jobDir"].text().section("gs://", 1)
                             + (trial.id.isEmpty() ? QString() : u'/' + trial.id);
        return {.packages = input["packageUris"].strings(), .module = input["pythonModule"].text(), .args = arguments};
    }
    const Tree& pool = specOf(job).at("workerPoolSpecs[0]");
    const bool isContainer = pool.has("containerSpec");
    const Tree& spec = pool[isContainer ? "containerSpec" : "pythonPackageSpec"];
    Code code{.kind = isContainer ? CodeKind::Container : CodeKind::Python,
              .packages = spec["packageUris"].strings(),
              .module = spec["pythonModule"].text(),
              .command = spec["command"].strings(),
              .args = spec["args"].strings() + trialArguments(trial.values)};
    for (const Tree& variable : spec["env"].items())
        code.env.append({variable["name"].text(), variable["value"].text()});
    return code;
}

} // namespace

bool DemoRuns::canRun(const FakeJob& job) const
{
    const QStringList archives = LocalRun::archivesOf(firstMachinesCode(job));
    return !archives.isEmpty() && std::all_of(archives.begin(), archives.end(), [this](const QString& address) {
        return m_cloud.storage.has(address);
    });
}

bool DemoRuns::startRun(FakeJob& job, const Trial& trial)
{
    const LocalRun::Settings settings{.python = defaultPython(),
                                      .mount = m_cloud.storage.folder,
                                      .outputFolder = outputFolderOf(job),
                                      // Ids start again with each demo, while its buckets may be kept.
                                      .runId = job.id + job.created.toString("-yyyyMMdd-HHmmss"),
                                      .isDemo = true,
                                      .trial = trial.id,
                                      .demoServer = m_cloud.url()};
    const RunKey key(job.id, trial.id);
    if (m_runs.try_emplace(key, firstMachinesCode(job, trial), settings).first->second.start())
        return true;
    job.end("FAILED", "The demo needs Python 3 on this computer to run your code.");
    m_runs.erase(key);
    return false;
}

std::optional<int> DemoRuns::follow(FakeJob& job, const QString& trial, LocalRun& run)
{
    if (job.ended.isValid())
        run.stop();
    const std::optional<int> status = run.exitStatus();
    for (const QString& line : run.readLines(0)) {
        job.print(line);
        job.log.last().trial = trial;
    }
    return status;
}

void DemoRuns::advance(FakeJob& job)
{
    const bool isNew = !job.started.isValid() && !job.ended.isValid();
    if (isNew) {
        job.start();
        job.print("This is the demo. Your code runs on this computer, as the job’s first machine. Nothing is billed.",
                  "INFO", "service");
    }
    for (const Service* service : m_registry.services()) {
        const std::optional<Tuning> tuning =
            service->recognizes(job.body) ? service->read(job.body).spec.tuning : std::nullopt;
        if (!tuning)
            continue;
        if (isNew)
            job.print("The demo chooses each trial’s values at random, or from the grid. It does not learn from them.",
                      "INFO", "service");
        return advanceTrials(job, *tuning, service->studyOf(*tuning));
    }
    advancePlain(job, isNew);
}

void DemoRuns::advancePlain(FakeJob& job, bool isNew)
{
    if (isNew)
        startRun(job, {});
    const auto found = m_runs.find({job.id, {}});
    if (found == m_runs.end())
        return;
    const std::optional<int> status = follow(job, {}, found->second);
    if (!status)
        return;
    if (!job.ended.isValid())
        job.end(status == 0 ? "SUCCEEDED" : "FAILED", status == 0 ? QString() : exitMessage(*status));
    m_runs.erase(found);
}

void DemoRuns::advanceTrial(FakeJob& job, Trial& trial, const Study& study)
{
    const auto found = m_runs.find({job.id, trial.id});
    const std::optional<int> status = found == m_runs.end() ? std::nullopt : follow(job, trial.id, found->second);
    if (!status)
        return;
    const QList<double> reports = found->second.reportedMetrics().value(study.metric);
    m_runs.erase(found);
    if (job.ended.isValid()) {
        trial.state = Trial::State::Stopped;
    } else if (status == 0 && !reports.isEmpty()) {
        trial.state = Trial::State::Succeeded;
        trial.metric = study.measuredOf(reports);
    } else {
        trial.state = Trial::State::Failed;
        trial.reason = status == 0 ? "The trial did not report " + study.metric + u'.' : exitMessage(*status);
    }
}

void DemoRuns::advanceTrials(FakeJob& job, const Tuning& tuning, const Study& study)
{
    for (Trial& trial : job.trials)
        advanceTrial(job, trial, study);
    if (job.ended.isValid())
        return;
    if (const QString reason = reasonToGiveUp(job.trials, study); !reason.isEmpty())
        return job.end("FAILED", reason);

    auto running = std::count_if(job.trials.cbegin(), job.trials.cend(),
                                 [](const Trial& trial) { return trial.state == Trial::State::Running; });
    const qint64 atOnce = std::clamp<qint64>(tuning.parallelTrials.valueOr(1), 1, maxTrialsAtOnce);
    for (; running < atOnce && job.trials.size() < plannedTrials(tuning, study); ++running) {
        const Trial trial{QString::number(job.trials.size() + 1), Trial::State::Running,
                          chooseValues(study, job.trials.size())};
        if (!startRun(job, trial))
            return;
        job.trials.append(trial);
    }
    if (running == 0)
        job.end("SUCCEEDED");
}

} // namespace tw::fake
