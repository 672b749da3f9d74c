#pragma once

#include "models/base/Result.h"
#include "models/job/Field.h"

/// Trainwright's own file. docs/job-file.md describes it.
namespace tw {

constexpr int jobFileVersion = 3;

bool isJobFile(const Tree& tree);
bool isFromNewerVersion(const Tree& tree);

QString writeJobFile(const Job& job);
Result<Job> readJobFile(const Tree& tree);

/// Where a field stands in the file.
TreePath jobFilePathOf(const Job& job, const Field& field);

} // namespace tw
