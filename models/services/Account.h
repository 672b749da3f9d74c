#pragma once

#include "models/net/ObjectStorage.h"
#include "models/net/PreflightCheck.h"
#include "models/services/Remote.h"
#include "models/services/Service.h"

namespace tw {

struct SignInStatus {
    bool isSignedIn = false;
    QString description;      ///< Who is signed in, or what to do if nobody is.
    bool offersLogIn = false; ///< `Account::logIn` can change it.
};

/// The user's account with one vendor. It keeps one token and one connection for all that it hands out.
/// Any thread may use it. What takes a Cancellation blocks, and the Cancellation must outlive what is returned.
class Account {
public:
    Account() = default;
    virtual ~Account() = default;
    Q_DISABLE_COPY_MOVE(Account)

    /// These three read only local files.
    virtual SignInStatus status() const = 0;
    /// The project and region that the vendor's own tools would use.
    virtual Place defaultPlace() const = 0;
    /// Where the user's settings send jobs in place of the service's own address; empty if they don't.
    virtual QUrl otherEndpoint(const Service& service) const = 0;

    /// Lets the user sign in with their browser, and waits until they have.
    virtual Result<void> logIn(const Cancellation& /*cancelled*/) { return failure(status().description); }
    /// Makes sure that calls can be signed.
    virtual CloudResult<void> authenticate(const Cancellation& cancelled) = 0;

    /// `service` is one of this vendor's.
    virtual std::unique_ptr<Remote> connect(const Service& service, const Cancellation& cancelled) = 0;
    /// Null if the address is not one that this account can reach.
    virtual std::unique_ptr<ObjectStorage> storageFor(const QString& /*address*/, const Cancellation& /*cancelled*/)
    {
        return nullptr;
    }
    /// Nothing is asked until they are run. For that, the job has a project and a region, and no malformed address.
    virtual QList<PreflightCheck> preflightChecks(const Service& /*service*/, const Job& /*job*/) { return {}; }
};

} // namespace tw
