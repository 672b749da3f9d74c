#pragma once

#include "models/formats/TreeBuilder.h"

namespace tw {

constexpr qsizetype largestSourceBytes = qsizetype(5) * 1024 * 1024;

/// Decodes a file's bytes, and reads them as JSON or YAML, whichever they are.
Result<Parsed> readSource(const QByteArray& bytes);

} // namespace tw
