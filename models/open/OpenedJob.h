#pragma once

#include "models/services/registry/ServiceRegistry.h"

namespace tw {

enum class Origin { Config, JobFile, Script };

struct OpenedJob {
    Job job;
    Origin origin = Origin::Config;
    QList<Finding> findings; ///< About the text itself; they have their own lines.
    Tree source;
    QStringList otherFiles; ///< Those that a script names, and that part of the job was read from.

    /// The line that a finding is about; 0 where the text has none.
    int lineOf(const Finding& finding, const ServiceRegistry& registry) const;
};

} // namespace tw
