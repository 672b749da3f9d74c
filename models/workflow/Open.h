#pragma once

#include "models/workflow/Workbench.h"

namespace tw {

struct Opened {
    Job job;
    bool isJobFile = false;
    QList<Finding> findings; ///< About the text itself; they have their own lines.
    Tree source;

    /// The line that a finding is about; 0 where the text has none.
    int lineOf(const Finding& finding, const Workbench& workbench) const;
};

/// Reads a job file, or either service's YAML or JSON.
Result<Opened> openJob(const QByteArray& bytes, const Workbench& workbench);

/// The findings that reading can make, for the rule reference. They have no check to run.
Rules readingRules();

/// Values from the command line, which win over the file's.
struct Overrides {
    QMap<FieldId, QString> texts;
    std::optional<Framework> framework;
    QStringList packages;
};

void applyOverrides(Job& job, const Overrides& overrides, const Workbench& workbench);

} // namespace tw
