#pragma once

#include "models/services/registry/ServiceRegistry.h"

namespace tw {

enum class Origin { Config, JobFile, Script };

struct OpenedJob {
    Job job;
    Origin origin = Origin::Config;
    QList<Finding> findings; ///< About the text itself; they have their own lines.
    Tree source;

    /// The line that a finding is about; 0 where the text has none.
    int lineOf(const Finding& finding, const ServiceRegistry& registry) const;
};

/// Reads a job file, a service's YAML or JSON, a command or a Python dict, whichever the bytes are. Nothing is run.
/// `folder` is where the file is, for what a command names; without one, no other file is read.
Result<OpenedJob> openJob(const QByteArray& bytes, const ServiceRegistry& registry, const QString& folder = {});

/// The findings that reading can make, for the rule reference. They have no check to run.
Rules readingRules();

} // namespace tw
