#pragma once

#include "models/scripts/Script.h"

namespace tw {

/// The files that an opened script may read: those in its folder and, since scripts are run from a project's top, in
/// the folders above it as far as that top. A link that leads elsewhere is not followed.
class Neighbours {
public:
    /// With no folder there are none.
    explicit Neighbours(const QString& folder);

    /// Empty if there is no such file. Of a path that starts with a variable, the rest is looked for.
    QString find(const QString& path) const;
    /// Also takes the path's last parts alone, in the script's own folder.
    QString findLoosely(const QString& path) const;

    /// Reads no key file, and puts a placeholder in for each secret.
    NeighbourReader reader() const;

private:
    QStringList m_folders;
};

} // namespace tw
