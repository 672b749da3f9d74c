#pragma once

#include "models/code/ProjectImage.h"

#include <QSet>

namespace tw {

/// What a job will have installed, as far as that can be told without asking pip.
class Installed {
public:
    /// `image` is null for one that is not in the catalog.
    Installed(const ImageNeeds& needs, const CodeFacts& facts, const Image* image, const Catalog& catalog);

    /// A library's optional package is seldom brought by another.
    enum class Need { Usual, Optional };

    /// True only where it is very likely that nothing installs the package, or the module.
    bool lacksPackage(const QString& package, Need need = Need::Usual) const;
    bool lacksModule(const QString& module) const;

private:
    void add(const QString& package);

    QSet<QString> m_packages;
    QStringList m_unfamiliar; ///< Listed packages whose modules and dependencies are not known.
    bool m_isImageKnown = false;
    bool m_mayHaveMore = false; ///< A listed package may bring others.
    bool m_isPrebuilt = false;  ///< Google's images hold far more than their documentation lists.
};

} // namespace tw
