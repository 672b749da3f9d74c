#include "models/code/PythonFacts.h"

#include "models/code/Requirement.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QResource>

namespace tw {
namespace {

QJsonValue pythonTable(const char* name)
{
    static const QJsonObject tables = QJsonDocument::fromJson(QResource(":/python.json").uncompressedData()).object();
    return tables[name].toObject().value("rows");
}

QStringList wordsIn(const QJsonValue& text)
{
    return text.toString().split(u' ', Qt::SkipEmptyParts);
}

} // namespace

bool isStandardModule(const QString& name)
{
    static const QStringList names = wordsIn(pythonTable("standardModules"));
    return names.contains(name);
}

QString frameworkOfModules(const QStringList& modules)
{
    for (const auto value : pythonTable("frameworks").toArray()) {
        const QJsonObject row = value.toObject();
        for (const QString& module : wordsIn(row["modules"])) {
            if (modules.contains(module))
                return row["id"].toString();
        }
    }
    return {};
}

QList<SystemNeed> systemNeeds(const QStringList& requirements, bool compiles)
{
    const bool usesGit = !requirements.filter("git+").isEmpty();
    QList<SystemNeed> needs;
    for (const auto value : pythonTable("systemPackages").toArray()) {
        const QJsonObject row = value.toObject();
        const QStringList packages = wordsIn(row["neededBy"]);
        const bool isListed = std::any_of(packages.begin(), packages.end(),
                                          [&](const QString& name) { return findRequirement(requirements, name); });
        if (isListed || (usesGit && row["for"] == "git") || (compiles && row["for"] == "compiling"))
            needs.append({row["program"].toString(), row["library"].toString(), wordsIn(row["apt"])});
    }
    return needs;
}

QString pythonsWithWheels(const QStringList& requirements)
{
    QStringList limits;
    for (const auto value : pythonTable("firstWheels").toArray()) {
        const QJsonObject row = value.toObject();
        const std::optional<Requirement> requirement = findRequirement(requirements, row["package"].toString());
        if (!requirement || !requirement->marker.isEmpty())
            continue;
        const QJsonObject firstVersions = row["python"].toObject();
        for (auto it = firstVersions.begin(); it != firstVersions.end(); ++it) {
            if (allowsOnlyBefore(requirement->versions, it->toString()))
                limits.append(u'<' + it.key());
        }
    }
    return limits.join(u',');
}

QString packageOfModule(const QString& module)
{
    return pythonTable("packageNames").toObject().value(module).toString(normalPackageName(module));
}

QStringList pipNamesOfCondaPackages(const QStringList& names)
{
    const QJsonObject renamed = pythonTable("condaNames").toObject();
    QStringList result = names;
    for (auto it = renamed.begin(); it != renamed.end(); ++it)
        result.replaceInStrings(QRegularExpression(QRegularExpression::anchoredPattern(it.key())), it->toString());
    result.removeAll(QString());
    std::transform(result.begin(), result.end(), result.begin(), normalPackageName);
    return result;
}

} // namespace tw
