#pragma once

#include "models/diagnose/Explain.h"
#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// The job's hardware and software and what was found, with no names, paths, values or secrets.
QString supportReport(const Explanation& explanation, const Job& job, const ServiceRegistry& registry);

/// For a bug report: versions, the job's hardware and the ids of its findings, and the recent log. Secrets are masked,
/// and the names of projects, buckets and people are left out.
QString diagnosticReport(const Job& job, const ServiceRegistry& registry);

} // namespace tw
