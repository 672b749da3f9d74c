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

    int line = 0;                  ///< Where a script submits it.
    std::vector<OpenedJob> others; ///< The script's other jobs.
    QMap<int, int> cellsByLine;    ///< As in Notebook.

    /// The file's jobs, this one first.
    QList<OpenedJob> choices() const;
    /// This job, with a warning at each of the others.
    OpenedJob withOthersTold() const;
    /// In a notebook, gives the finding its cell, and the line within that cell.
    Finding placed(Finding finding) const;

    /// The line that a finding is about; 0 where the text has none.
    int lineOf(const Finding& finding, const ServiceRegistry& registry) const;
};

} // namespace tw
