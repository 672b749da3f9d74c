#include "models/net/Http.h"

#include "models/base/Text.h"

#include <QRandomGenerator>

namespace tw {
namespace {

using namespace std::chrono_literals;

constexpr auto maxPause = 30s;

} // namespace

bool isLoopback(const QUrl& url)
{
    return matchesWhole(R"(localhost|::1|127(\.\d{1,3}){3})", url.host());
}

bool isSecureChannel(const QUrl& url)
{
    return url.scheme() == "https" || (url.scheme() == "http" && isLoopback(url));
}

bool backOff(int attempt, std::chrono::seconds retryAfter, const RetryPolicy& retryPolicy,
             const Cancellation& cancelled)
{
    const auto pause = retryPolicy.firstPause * (1 << (attempt - 1));
    const auto jittered = pause + pause * QRandomGenerator::global()->bounded(50) / 100;
    return attempt < retryPolicy.attempts && retryAfter <= maxPause
           && sleepUnlessCancelled(std::max<std::chrono::milliseconds>(jittered, retryAfter), cancelled);
}

} // namespace tw
