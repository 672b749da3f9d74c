#pragma once

#include "models/base/Result.h"
#include "models/catalog/Catalog.h"

namespace tw {

using Catalogs = QMap<QString, Catalog>; ///< By service id.

/// The built-in catalogs, with the rows of a user's catalog file laid over them. `overlay` may be empty.
Result<Catalogs> loadCatalogs(const QByteArray& overlay = {});

} // namespace tw
