#pragma once

#include "models/presets/Team.h"

class QSettings;

namespace tw {

/// The user's own settings, which both programs read.
struct Preferences {
    std::optional<double> askTwiceAbove;
    QString teamFolder;
    QString testPython; ///< The one last used for a test on this computer.

    /// By service: the project and the bucket of the last job that was submitted or exported.
    QMap<QString, QStringList> lastPlaces;

    void rememberPlaceOf(const Job& job);

    static Preferences load(const QSettings& settings);
    void save(QSettings& settings) const;
    /// Apart, so that submitting never undoes a setting that another window has changed.
    void savePlaces(QSettings& settings) const;

    TeamDefaults teamDefaults() const { return readTeamDefaults(teamFolder); }
};

} // namespace tw
