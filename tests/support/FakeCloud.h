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

    FakeCloud();

    /// For gcloud: no settings or credentials of the user's, and this server as every endpoint and as the proxy.
    QProcessEnvironment confinedEnvironment() const;

    QList<Created> jobs;
    QMap<QString, QByteArray> objects; ///< By gs:// address.

private:
    struct Call {
        QByteArray method;
        QUrl url;
        QByteArray contentType;
        QByteArray body;
    };
    struct Reply {
        int status;
        QByteArray json;
    };

    void serve(QTcpSocket* socket, QByteArray& received);
    Reply answer(const Call& call);
    Reply createJob(const Call& call);
    Reply upload(const Call& call);

    QTcpServer m_server;
    QTemporaryDir m_home;
};

} // namespace tw::test
