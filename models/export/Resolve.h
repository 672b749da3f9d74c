#pragma once

#include "models/services/Service.h"

namespace tw {

/// What is sent for a job: local code stands as its archives, and the launcher as a command.
Spec resolve(const Job& job, const QList<CodeFacts>& code, const Service& service);

struct JobWithPlaceholders {
    Job job;
    QStringList blanks;
};

/// Whether an export falls back on the user's default project, as gcloud does.
enum class DefaultProject { Used, NotUsed };

/// The job with a named blank, such as FILL_IN_REGION, for each missing value that submitting needs.
JobWithPlaceholders withMissingValuesNamed(const Job& job, const Service& service, DefaultProject defaultProject);

} // namespace tw
