#pragma once

#include <QStringList>

class QSettings;

namespace tw {

/// The user's own settings, which both programs read.
struct Preferences {
    /// Submit asks for the job's name when it can cost more dollars than this.
    static constexpr double usualAskTwiceAbove = 100;

    std::optional<double> askTwiceAbove;

    static Preferences load(const QSettings& settings);
    void save(QSettings& settings) const;
};

} // namespace tw
