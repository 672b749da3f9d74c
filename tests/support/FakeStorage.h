#pragma once

#include "tests/support/FakeServer.h"

#include <QJsonObject>

namespace tw::test {

/// Cloud Storage's objects: multipart and resumable uploads, descriptions, downloads and listings.
class FakeStorage {
public:
    std::optional<Reply> answer(const Call& call);

    QMap<QString, QByteArray> objects; ///< By gs:// address.
    qint64 bytesReceived = 0;
    bool damagesUploads = false;

private:
    struct Session {
        QString address;
        QString checksum;
        qint64 size = 0;
        QByteArray stored;
    };

    QJsonObject describe(const QString& address) const;
    Reply uploadWhole(const Call& call);
    Reply startSession(const Call& call);
    Reply takeChunk(const Call& call);
    Reply list(const Call& call) const;

    QList<Session> m_sessions;
};

} // namespace tw::test
