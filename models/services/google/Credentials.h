#pragma once

#include "models/base/Result.h"
#include "models/services/google/SignIn.h"

#include <QDeadlineTimer>

namespace tw {

/// Gives access tokens, which it keeps in memory only. It may be shared between threads.
class Credentials {
public:
    Credentials(GcloudSettings settings, HttpClient& http) : m_settings(std::move(settings)), m_http(http) {}

    /// Renews a token that is about to expire, that equals `refused`, or that is from another sign-in.
    Result<QByteArray> token(const SignIn& signIn, const Cancellation& cancelled, const QByteArray& refused = {});

private:
    struct Token {
        QByteArray value;
        qint64 seconds = 0;
    };

    Result<Token> fetch(const SignIn& signIn, const Cancellation& cancelled, bool wasRefused) const;
    Result<Token> fromGcloud(const QStringList& arguments, const Cancellation& cancelled) const;
    Result<Token> fromFile(const QString& path, const Cancellation& cancelled) const;

    GcloudSettings m_settings;
    HttpClient& m_http;
    std::mutex m_mutex;
    QByteArray m_token;
    QString m_fingerprint;
    QDeadlineTimer m_renewal;
    Failure m_failure;
    QString m_failedFingerprint;
    QDeadlineTimer m_failureExpiry;
};

} // namespace tw
