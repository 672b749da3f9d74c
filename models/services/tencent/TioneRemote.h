#pragma once

#include "models/services/Remote.h"
#include "models/services/tencent/TencentApi.h"

namespace tw {

/// TRAINWRIGHT_TIONE_ENDPOINT; empty if it is not set.
QString tioneEndpointOverride(const QProcessEnvironment& environment);

std::unique_ptr<Remote> connectToTione(std::shared_ptr<TencentConnection> connection, const Cancellation& cancelled);

} // namespace tw
