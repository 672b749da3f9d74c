#include "models/presets/NewJob.h"

#include "models/edit/Edits.h"

namespace tw {

Job newJobWithDefaults(const ServiceRegistry& registry, const QDateTime& now, const Place& account,
                       const Preferences& preferences)
{
    Job job = newJob(registry, now, account);
    preferences.teamDefaults().applyTo(job);
    const QString lastProject = preferences.lastPlaces.value(job.service).value(0);
    const QString lastBucket = preferences.lastPlaces.value(job.service).value(1);
    if (job.run.project.isEmpty())
        job.run.project = lastProject;
    if (job.run.outputFolder.isEmpty() && job.run.project == lastProject && !lastBucket.isEmpty())
        job.run.outputFolder = lastBucket + u'/' + job.run.name;
    return job;
}

void fillMissingPlace(Job& job, const Place& account)
{
    if (job.run.project.isEmpty())
        job.run.project = account.project;
    if (job.run.region.isEmpty())
        job.run.region = account.region;
}

} // namespace tw
