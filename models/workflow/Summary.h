#pragma once

#include "models/workflow/Workbench.h"

namespace tw {

/// The job in plain words: a heading and a sentence or two for each part. Secrets are masked.
QList<NamedValue> summarize(const Job& job, const Workbench& workbench);

/// The paths, in the request's body, of the fields that are kept although no form shows them.
QStringList keptFields(const Job& job, const Service& service);

/// A few words for the step list.
QString stepSummary(const Job& job, Step step, const Service& service);

} // namespace tw
