#pragma once

#include "models/services/registry/ServiceRegistry.h"

namespace tw {

/// What a team shares in a folder: jobs to start from, and defaults.

inline const QString teamDefaultsFile = QStringLiteral("trainwright-defaults.yaml");

/// Submit asks for the job's name when it can cost more dollars than this, unless the user or the team has set an
/// amount.
constexpr double usualAskTwiceAbove = 100;

struct TeamDefaults {
    QString project;
    QString region;
    QList<NamedValue> labels;
    std::optional<double> askTwiceAbove;
    QStringList problems;      ///< What could not be read, each with its file and line. The rest still holds.
    bool mayLackLimit = false; ///< One of them may be the amount that the team meant to set.

    /// The team's project and region win over gcloud's.
    void applyTo(Job& job) const;
};

/// Empty defaults where there is no folder, or it has no such file.
TeamDefaults readTeamDefaults(const QString& folder);

struct Preset {
    QString path; ///< Relative to the folder.
    Job job;
};

struct TeamPresets {
    QList<Preset> presets;
    QStringList problems;
};

/// The jobs among the YAML and JSON files in the folder and two levels below it.
TeamPresets readPresets(const QString& folder, const ServiceRegistry& registry, const Cancellation& cancelled = false);

/// The job becomes the preset, but keeps its name, and its own place and code where the preset has none.
void applyPreset(Job& job, const Job& preset, const ServiceRegistry& registry);

} // namespace tw
