#pragma once

#include "models/job/Tree.h"

#include <QMap>
#include <QProcessEnvironment>
#include <QTcpServer>
#include <QTemporaryDir>
#include <QUrl>

namespace tw::test {

/// A server on loopback that takes Google's calls to create a job and to upload an object, and records them.
class FakeCloud {
public:
    struct Created {
        QString path;
        Tree body;
    };

    struct Call {
        QByteArray method;
        QString target; ///< The path and query, still encoded.
        QByteArray head;
        QByteArray body;

        QByteArray header(const QByteArray& name) const;
        QString path() const { return QUrl(target).path(); }
    };
    struct Reply {
        int status;
        QByteArray json;
        QByteArray headers;
    };
    /// In place of a status: the connection is closed, or left open, with no answer.
    static constexpr int cut = -1;
    static constexpr int hang = -2;

    FakeCloud();
    QString url() const;

    /// No settings or credentials of the user's, and this server as every endpoint and as the proxy.
    QProcessEnvironment confinedEnvironment() const;

    /// Replies by target, taken in turn; the last one repeats.
    QMap<QString, QList<Reply>> scripted;
    QList<Call> calls;
    QList<Created> jobs;
    QMap<QString, QByteArray> objects; ///< By gs:// address.

private:
    void serve(QTcpSocket* socket, QByteArray& received);
    Reply answer(const Call& call);
    Reply createJob(const Call& call);
    Reply upload(const Call& call);

    QTcpServer m_server;
    QTemporaryDir m_home;
};

} // namespace tw::test
