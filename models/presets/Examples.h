#pragma once

#include "models/services/registry/ServiceRegistry.h"

class QDir;

namespace tw {

/// A worked example from `resources/examples/`. The first line of its notes is its title.
struct Example {
    QString id;
    QString title;
    QString purpose;
    Job job;
};

QList<Example> examples();

/// Copies an example's files into a folder. Those that are there already stay, since the user may have changed them.
Result<void> copyExampleFiles(const QString& id, const QDir& copy);

/// Makes a new job the example. Its script is copied into `dataFolder`, where the user can change it.
Result<void> applyExample(Job& job, const Example& example, const ServiceRegistry& registry, const QString& dataFolder);

} // namespace tw
