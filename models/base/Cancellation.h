#pragma once

#include <atomic>
#include <chrono>

namespace tw {

/// Set from any thread to end the work that was given it.
using Cancellation = std::atomic<bool>;

/// How often a wait looks at its cancellation.
constexpr std::chrono::milliseconds cancellationPoll{20};

/// False if it was cancelled.
bool sleepUnlessCancelled(std::chrono::milliseconds time, const Cancellation& cancelled);

} // namespace tw
