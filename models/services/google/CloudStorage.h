#pragma once

#include "models/net/ObjectStorage.h"
#include "models/services/google/GoogleApi.h"

namespace tw {

std::unique_ptr<ObjectStorage> connectToCloudStorage(const GoogleApi& api);

} // namespace tw
