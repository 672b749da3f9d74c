#include "models/services/registry/Accounts.h"

#include "models/services/google/GoogleAccount.h"
#include "models/services/tencent/TencentAccount.h"

namespace tw {

Accounts::Accounts(const QProcessEnvironment& variables, const RetryPolicy& retryPolicy)
{
    set("Google", makeGoogleAccount(variables, retryPolicy));
    set("Tencent", makeTencentAccount(variables, retryPolicy));
}

std::unique_ptr<ObjectStorage> Accounts::storageFor(const QString& address, const Cancellation& cancelled) const
{
    for (const auto& [vendor, account] : m_byVendor) {
        if (std::unique_ptr<ObjectStorage> storage = account->storageFor(address, cancelled))
            return storage;
    }
    return nullptr;
}

} // namespace tw
