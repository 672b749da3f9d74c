#pragma once

namespace tw {

/// Gravest first.
enum class Severity { Error, Todo, Warning, Note };

} // namespace tw
