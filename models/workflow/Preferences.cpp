#include "models/workflow/Preferences.h"

#include <QSettings>

namespace tw {

Preferences Preferences::load(const QSettings& settings)
{
    Preferences preferences;
    bool isNumber = false;
    if (const double amount = settings.value("askTwiceAbove").toDouble(&isNumber); isNumber && amount >= 0)
        preferences.askTwiceAbove = amount;
    return preferences;
}

void Preferences::save(QSettings& settings) const
{
    settings.setValue("askTwiceAbove", askTwiceAbove ? QString::number(*askTwiceAbove) : QString());
}

} // namespace tw
