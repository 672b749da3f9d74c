#include "models/run/TrialRun.h"

#include "models/base/Duration.h"

#include <QDateTime>
#include <QRegularExpression>

namespace tw {
namespace {

void shrinkCluster(Job& trial, const Service& service)
{
    const QList<Pool> cluster = service.cluster(trial);
    if (std::all_of(cluster.begin(), cluster.end(), [](const Pool& pool) { return pool.count == 1; }))
        return;
    expandTier(trial, service.catalog(), service.capabilities());
    for (Pool& pool : trial.pools) {
        if (pool.count.valueOr(0) > 1)
            pool.count = 1;
    }
}

/// Arguments and variables that point into the output folder follow it, so that a trial overwrites no checkpoint.
void moveOutput(Job& trial, const QString& subfolder, const QString& mount)
{
    QString folder = trial.run.outputFolder;
    while (folder.endsWith(u'/'))
        folder.chop(1);
    if (folder.isEmpty())
        return;
    trial.run.outputFolder = folder + u'/' + subfolder + (trial.run.outputFolder.endsWith(u'/') ? "/" : "");
    const QString place = folder.section("://", 1);
    if (!place.contains(u'/'))
        return; // A whole bucket holds the inputs too.
    // The folder after a scheme or the mount, where the name ends.
    const QRegularExpression inside(
        QString(R"((?<=://|%1)%2(?![^/\s"',]))")
            .arg(QRegularExpression::escape(mount.isEmpty() ? "://" : mount), QRegularExpression::escape(place)));
    for (const Field& field : filledFields(trial)) {
        const QString text = textOf(trial, field);
        const auto match = inside.match(text);
        if (QList{FieldId::Command, FieldId::Args, FieldId::Env, FieldId::CodeExtra}.contains(field.id)
            && match.hasMatch())
            setText(trial, field, text.left(match.capturedEnd()) + u'/' + subfolder + text.mid(match.capturedEnd()));
    }
}

} // namespace

Job trialRunOf(const Job& job, const ServiceRegistry& registry, const QDateTime& now)
{
    const Service& service = registry.service(job);
    const QString stamp = "trial_" + now.toString("MMdd_hhmmss");
    Job trial = job;
    shrinkCluster(trial, service);
    if (trial.tuning) {
        trial.tuning->maxTrials = trial.tuning->parallelTrials = 1;
        for (const char* key : {"maxFailedTrialCount", "maxFailedTrials"})
            trial.tuning->rest.remove(key);
    }
    trial.run.name =
        service.validName(job.run.name.left(service.catalog().limit("name-length") - stamp.size() - 1) + u'_' + stamp);
    moveOutput(trial, stamp, service.capabilities().storageMount);
    if (service.capabilities().has(FieldId::TimeLimit))
        trial.run.timeLimit =
            durationText(std::min(trialRunTimeLimit, timeLimitOf(job, service.catalog()).value_or(trialRunTimeLimit)));
    return trial;
}

} // namespace tw
