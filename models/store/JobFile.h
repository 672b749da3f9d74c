#pragma once

#include "models/base/Result.h"
#include "models/job/Field.h"

/// Trainwright's own file. docs/job-file.md describes it.
namespace tw {

constexpr int jobFileVersion = 3;

bool isJobFile(const Tree& tree);
bool isFromNewerVersion(const Tree& tree);

/// Makes the paths of code within `folder` relative, so that a job file kept with its code works for teammates.
Job withPathsRelativeTo(Job job, const QString& folder);

QString writeJobFile(const Job& job);
Result<Job> readJobFile(const Tree& tree);

/// Where a field stands in the file.
TreePath jobFilePathOf(const Job& job, const Field& field);

} // namespace tw
