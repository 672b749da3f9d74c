#pragma once

#include "models/net/Http.h"
#include "models/services/Account.h"

#include <QProcessEnvironment>

namespace tw {

std::unique_ptr<Account> makeTencentAccount(const QProcessEnvironment& variables, const RetryPolicy& retryPolicy);

} // namespace tw
