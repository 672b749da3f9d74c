#pragma once

#include "models/job/Result.h"
#include "models/net/Http.h"
#include "models/services/google/GcloudSettings.h"

#include <QDeadlineTimer>
#include <QMutex>

namespace tw {

/// Where the user's sign-in comes from. Finding it reads only local files, and never asks a metadata server.
struct SignIn {
    enum class Source { None, Token, TokenFile, GcloudLogin, CredentialsFile };
    Source source = Source::None;
    QString path;
    QString description; ///< Who is signed in, or what to do if nobody is.
    QString quotaProject;

    static SignIn find(const GcloudSettings& settings);
};

/// Gives access tokens, which it keeps in memory only. It may be shared between threads.
class Credentials {
public:
    Credentials(const GcloudSettings& settings, RetryPolicy retryPolicy)
        : m_settings(settings), m_signIn(SignIn::find(settings)), m_retryPolicy(retryPolicy)
    {
    }

    const SignIn& signIn() const { return m_signIn; }
    /// Renews a token that is about to expire, or that equals `refused`.
    Result<QByteArray> token(const Cancellation& cancelled, const QByteArray& refused = {});

private:
    struct Token {
        QByteArray value;
        qint64 seconds = 0;
    };

    Result<Token> fetch(const Cancellation& cancelled, bool wasRefused) const;
    Result<Token> fromGcloud(const QStringList& arguments, const Cancellation& cancelled) const;
    Result<Token> fromFile(const Cancellation& cancelled) const;

    GcloudSettings m_settings;
    SignIn m_signIn;
    RetryPolicy m_retryPolicy;
    QMutex m_mutex;
    QByteArray m_token;
    QDeadlineTimer m_renewal;
};

} // namespace tw
