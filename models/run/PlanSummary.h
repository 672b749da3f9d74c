#pragma once

#include "models/run/SubmitPlan.h"

namespace tw {

NamedValue describeUploads(const SubmitPlan& plan);
/// A heading and a sentence or two for each of project, region, cluster, upload and cost. Secrets are masked.
QList<NamedValue> describePlan(const SubmitPlan& plan, const ServiceRegistry& registry);

} // namespace tw
