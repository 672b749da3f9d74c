#pragma once

#include "models/catalog/Schema.h"
#include "models/job/Tree.h"

namespace tw {

/// Gives each value the type that the schema names, where people write another: `16` for a category, `"0.1"` for a
/// bound, `"true"` for a switch, `{seconds: 60}` for a duration. gcloud and the Python client fail on those.
/// `kind` is that of the request.
Tree withApiTypes(const Tree& body, const Schema& schema, const QString& kind);

} // namespace tw
