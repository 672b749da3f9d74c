#include "models/presets/Preferences.h"

#include <QSettings>

namespace tw {

Preferences Preferences::load(const QSettings& settings)
{
    Preferences preferences{.teamFolder = settings.value("teamFolder").toString(),
                            .testPython = settings.value("testPython").toString()};
    bool isNumber = false;
    if (const double amount = settings.value("askTwiceAbove").toDouble(&isNumber); isNumber && amount >= 0)
        preferences.askTwiceAbove = amount;
    return preferences;
}

double Preferences::confirmByNameAbove() const
{
    constexpr double usual = 100;
    return askTwiceAbove.value_or(teamDefaults().askTwiceAbove.value_or(usual));
}

void Preferences::save(QSettings& settings) const
{
    settings.setValue("teamFolder", teamFolder);
    settings.setValue("testPython", testPython);
    settings.setValue("askTwiceAbove", askTwiceAbove ? QString::number(*askTwiceAbove) : QString());
}

} // namespace tw
