#pragma once

#include "models/workflow/Workbench.h"

namespace tw {

/// A worked example from `resources/examples/`. The first line of its notes is its title.
struct Example {
    QString id;
    QString title;
    QString purpose;
    Job job;
};

QList<Example> examples(const Workbench& workbench);

/// Makes a new job the example. Its script is copied into `dataFolder`, where the user can change it.
Result<void> applyExample(Job& job, const Example& example, const Workbench& workbench, const QString& dataFolder);

} // namespace tw
