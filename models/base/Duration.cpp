#include "models/base/Duration.h"

#include "models/base/Text.h"

#include <QRegularExpression>

#include <cmath>

namespace tw {
namespace {

constexpr double secondsPerMinute = 60;
constexpr double secondsPerHour = 3600;
constexpr double secondsPerDay = 86400;

} // namespace

std::optional<double> durationSeconds(const QString& text)
{
    if (!matchesWhole(R"(\d{1,12}(\.\d{1,9})?s)", text))
        return std::nullopt;
    return text.chopped(1).toDouble();
}

std::optional<double> looseDurationSeconds(const QString& text)
{
    static const QRegularExpression form(
        R"(^\s*(\d{1,9}(?:\.\d+)?)\s*(|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)\s*$)");
    const auto match = form.match(text.toLower());
    if (!match.hasMatch())
        return std::nullopt;
    const QString unit = match.captured(2).left(1);
    const double scale = unit == "m"   ? secondsPerMinute
                         : unit == "h" ? secondsPerHour
                         : unit == "d" ? secondsPerDay
                                       : 1;
    return match.captured(1).toDouble() * scale;
}

QString durationText(double seconds)
{
    return QString::number(std::llround(seconds)) + u's';
}

QString describeDuration(double seconds)
{
    const auto isWhole = [seconds](double unit) { return seconds >= unit && std::fmod(seconds, unit) == 0; };
    if (seconds > 2 * secondsPerDay && isWhole(secondsPerDay))
        return tr("%1 days").arg(formatNumber(seconds / secondsPerDay));
    if (isWhole(secondsPerHour))
        return tr("%Ln hours", nullptr, int(seconds / secondsPerHour));
    if (isWhole(secondsPerMinute))
        return tr("%Ln minutes", nullptr, int(seconds / secondsPerMinute));
    return tr("%1 seconds").arg(formatNumber(seconds));
}

} // namespace tw
