#pragma once

#include <atomic>

namespace tw {

/// Set from any thread to end the work that was given it.
using Cancellation = std::atomic<bool>;

} // namespace tw
