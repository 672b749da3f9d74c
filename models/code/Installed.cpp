#include "models/code/Installed.h"

#include "models/code/PythonFacts.h"
#include "models/code/Requirement.h"

namespace tw {
namespace {

/// A package is often named like its module with a word added, as psycopg2-binary and pyyaml are.
bool isNamedLike(const QString& package, const QString& wanted)
{
    const QString stem = wanted.startsWith("opencv") ? "opencv" : wanted;
    return package == stem || package.startsWith(stem + u'-') || package == "py" + stem || package == "python-" + stem;
}

} // namespace

Installed::Installed(const ImageNeeds& needs, const CodeFacts& facts, const Image* image, const Catalog& catalog)
    : m_isImageKnown(image != nullptr && facts.dependencies.problems.isEmpty()
                     && facts.dependencies.condaPackages.isEmpty())
{
    if (!image)
        return;
    m_isPrebuilt = !catalog.publicImages.find(image->id);
    for (const QString& package : image->packages)
        add(package);
    if (!image->framework.isEmpty())
        add(image->framework == "pytorch" ? "torch" : image->framework);
    if (m_isPrebuilt) {
        for (const QString& package : packagesBroughtBy("prebuilt-image").value_or(QStringList()))
            add(package);
    }
    add("pip");

    QStringList imported;
    for (const NeededModule& needed : facts.script.modules)
        imported.append(packageOfModule(needed.module));
    const QStringList framework =
        facts.source.isPackage ? QStringList() : frameworkInstall(needs, image, catalog).requirements;
    for (const QString& line : needs.requirements + framework + facts.dependencies.constraints) {
        const Requirement requirement = parseRequirement(line).value_or(Requirement());
        const bool isFamiliar = packagesBroughtBy(requirement.name).has_value();
        add(requirement.name);
        // An extra is often named after the package that it adds.
        for (const QString& extra : requirement.extras)
            add(normalPackageName(extra));
        m_mayHaveMore = m_mayHaveMore || !isFamiliar || (!requirement.extras.isEmpty() && !framework.contains(line));
        if (!isFamiliar && !imported.contains(requirement.name))
            m_unfamiliar.append(line);
    }
}

void Installed::add(const QString& package)
{
    if (m_packages.contains(package))
        return;
    m_packages.insert(package);
    for (const QString& brought : packagesBroughtBy(package).value_or(QStringList()))
        add(brought);
}

bool Installed::lacksPackage(const QString& package, Need need) const
{
    const bool mayHaveMore = m_mayHaveMore || (m_isPrebuilt && need == Need::Usual);
    if (!m_isImageKnown || m_packages.contains(package) || (mayHaveMore && isWidelyNeeded(package)))
        return false;
    return std::none_of(m_packages.begin(), m_packages.end(), [&package](const QString& name) {
        return isNamedLike(name, package) && (!packagesBroughtBy(name) || package.startsWith("opencv"));
    });
}

bool Installed::lacksModule(const QString& module) const
{
    const QString package = packageOfModule(module);
    if (!lacksPackage(package) || !lacksPackage(normalPackageName(module)))
        return false;
    return isKnownModule(module) || m_unfamiliar.isEmpty();
}

} // namespace tw
