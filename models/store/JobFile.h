#pragma once

#include "models/job/Field.h"
#include "models/job/Result.h"

/// Trainwright's own file. docs/job-file.md describes it.
namespace tw {

constexpr int jobFileVersion = 3;

bool isJobFile(const Tree& tree);
bool isFromNewerVersion(const Tree& tree);

QString writeJobFile(const Job& job);
Result<Job> readJobFile(const Tree& tree);

/// Where a field stands in the file.
QString jobFilePathOf(const Job& job, const Field& field);

} // namespace tw
