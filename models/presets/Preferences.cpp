#include "models/presets/Preferences.h"

#include <QRegularExpression>
#include <QSettings>

namespace tw {

Preferences Preferences::load(const QSettings& settings)
{
    Preferences preferences{.teamFolder = settings.value("teamFolder").toString(),
                            .testPython = settings.value("testPython").toString()};
    bool isNumber = false;
    if (const double amount = settings.value("askTwiceAbove").toDouble(&isNumber); isNumber && amount >= 0)
        preferences.askTwiceAbove = amount;
    for (const QString& key : settings.allKeys().filter(QRegularExpression("^place/")))
        preferences.lastPlaces.insert(key.section(u'/', 1), settings.value(key).toStringList());
    return preferences;
}

void Preferences::save(QSettings& settings) const
{
    settings.setValue("teamFolder", teamFolder);
    settings.setValue("testPython", testPython);
    settings.setValue("askTwiceAbove", askTwiceAbove ? QString::number(*askTwiceAbove) : QString());
}

void Preferences::rememberPlaceOf(const Job& job)
{
    lastPlaces.insert(job.service, {job.run.project, job.run.outputFolder.section(u'/', 0, 2)});
}

void Preferences::savePlaces(QSettings& settings) const
{
    for (const auto& [service, place] : lastPlaces.asKeyValueRange())
        settings.setValue("place/" + service, place);
}

} // namespace tw
