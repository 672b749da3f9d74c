#pragma once

#include "models/presets/Team.h"

class QSettings;

namespace tw {

/// The user's own settings, which both programs read.
struct Preferences {
    std::optional<double> askTwiceAbove;
    QString teamFolder;
    QString testPython; ///< The one last used for a test on this computer.

    static Preferences load(const QSettings& settings);
    void save(QSettings& settings) const;

    /// None where the team's file is broken; the Tier step tells of that.
    TeamDefaults teamDefaults() const { return readTeamDefaults(teamFolder).value_or(TeamDefaults()); }
    /// Submit asks for the job's name when it can cost more dollars than this: the user's amount, or else the team's.
    double confirmByNameAbove() const;
};

} // namespace tw
