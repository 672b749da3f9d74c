#pragma once

#include "models/net/Http.h"

namespace tw {

/// One exchange through Qt Network, with no retry and no check of the address.
HttpReply transmit(const HttpRequest& request, const RetryPolicy& retryPolicy, const Cancellation& cancelled);

} // namespace tw
