#pragma once

#include "models/cloud/Http.h"

namespace tw {

/// One exchange through Qt Network, with no retry and no check of the address.
HttpReply transmit(const HttpRequest& request, const Patience& patience, const Cancellation& cancelled);

} // namespace tw
