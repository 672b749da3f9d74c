#pragma once

#include <QString>

#include <optional>

namespace tw {

/// In seconds: long enough for a first run, and short enough that a forgotten job is no disaster.
constexpr double newJobTimeLimit = 24 * 3600;

/// Reads the services' spelling, `3600s`.
std::optional<double> durationSeconds(const QString& text);
/// Reads what people write: `90m`, `24 hours`, `2d`. A bare number is seconds.
std::optional<double> looseDurationSeconds(const QString& text);
QString durationText(double seconds);
/// "24 hours", "7 days".
QString describeDuration(double seconds);

} // namespace tw
