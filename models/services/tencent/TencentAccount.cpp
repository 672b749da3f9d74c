#include "models/services/tencent/TencentAccount.h"

#include "models/services/tencent/TioneRemote.h"

namespace tw {
namespace {

class TencentAccount final : public Account {
public:
    TencentAccount(const QProcessEnvironment& variables, const RetryPolicy& retryPolicy)
        : m_connection(std::make_shared<TencentConnection>(variables, retryPolicy))
    {
    }

    SignInStatus status() const override
    {
        const TencentKey key = TencentKey::find(m_connection->environment);
        return {!key.id.isEmpty(), key.description};
    }

    Place defaultPlace() const override { return {.region = tencentRegion(m_connection->environment)}; }

    QUrl otherEndpoint(const Service& /*service*/) const override
    {
        return QUrl::fromUserInput(tioneEndpointOverride(m_connection->environment));
    }

    CloudResult<void> authenticate(const Cancellation& /*cancelled*/) override
    {
        if (const SignInStatus signIn = status(); !signIn.isSignedIn)
            return cloudFailure(CloudFailure::Kind::Unreachable, signIn.description);
        return {};
    }

    std::unique_ptr<Remote> connect(const Service& /*service*/, const Cancellation& cancelled) override
    {
        return connectToTione(m_connection, cancelled);
    }

private:
    std::shared_ptr<TencentConnection> m_connection;
};

} // namespace

std::unique_ptr<Account> makeTencentAccount(const QProcessEnvironment& variables, const RetryPolicy& retryPolicy)
{
    return std::make_unique<TencentAccount>(variables, retryPolicy);
}

} // namespace tw
