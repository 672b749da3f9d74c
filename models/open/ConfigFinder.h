#pragma once

#include "models/formats/TreeBuilder.h"
#include "models/open/OpenedJob.h"
#include "models/scripts/ShellReading.h"

namespace tw {

/// Where a script was found.
struct ScriptPlace {
    QString folder;
    QStringList blocks; ///< The other code blocks of its page, one of which may be a command's config.
};

/// Finds a command's `--config` in the script itself, near it, or on the same page.
class ConfigFinder {
public:
    ConfigFinder(const ShellReading::Command& command, const ScriptPlace& place, const ServiceRegistry& registry)
        : m_command(command), m_place(place), m_registry(registry)
    {
    }

    /// A null tree if it can't be had. Throws Failure if it is broken.
    Tree load(const ShellWord& name);

    QList<Finding> findings;
    QStringList filesRead;

private:
    Tree missing(const QString& message, const ShellWord& name);
    Tree fromScript(const ScriptFile& file);
    Tree fromFile(const QString& path, int line, bool isAsNamed);
    Tree taken(ParsedText parsed, const QString& name, int line);

    const ShellReading::Command& m_command;
    const ScriptPlace& m_place;
    const ServiceRegistry& m_registry;
};

} // namespace tw
