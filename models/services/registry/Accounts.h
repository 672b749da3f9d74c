#pragma once

#include "models/net/Http.h"
#include "models/services/Account.h"

#include <QProcessEnvironment>

#include <map>

namespace tw {

/// One account for each vendor.
class Accounts {
public:
    /// The accounts that these environment variables lead to. With none, nobody is signed in.
    Accounts(const QProcessEnvironment& variables, const RetryPolicy& retryPolicy);

    Account& of(const Service& service) const { return *m_byVendor.at(service.capabilities().vendor); }
    void set(const QString& vendor, std::unique_ptr<Account> account) { m_byVendor[vendor] = std::move(account); }
    /// Null if no account can reach the address.
    std::unique_ptr<ObjectStorage> storageFor(const QString& address, const Cancellation& cancelled) const;

private:
    std::map<QString, std::unique_ptr<Account>> m_byVendor;
};

} // namespace tw
