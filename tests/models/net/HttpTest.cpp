#include "models/net/HttpClient.h"
#include "tests/support/Process.h"
#include "tests/support/Serving.h"
#include "tests/support/Suite.h"

#include <QBuffer>
#include <QProcess>
#include <QScopeGuard>
#include <QTemporaryFile>

namespace tw::test {

class HttpTest : public QObject {
    Q_OBJECT

    static HttpReply send(HttpClient& client, const HttpRequest& request)
    {
        return whileServing(
            [&] { return request.source ? client.sendOnce(request, false) : client.sendRepeatable(request, false); });
    }

private slots:
    void callsShareOneConnection()
    {
        FakeCloud server;
        HttpClient client(quickRetries);
        for (int i = 0; i < 5; ++i)
            QCOMPARE(send(client, {"POST", server.url(), {{"Content-Type", "text/plain"}}, "body"}).status, 404);
        QCOMPARE(server.connections, 1);
    }

    void aCutOnAKeptConnectionSendsNothingTwice()
    {
        FakeCloud server;
        server.scripted["/"] = {{200, "{}"}, {FakeServer::cut}, {200, "{}"}};
        HttpClient client(quickRetries);
        const HttpRequest request{"POST", server.url(), {{"Content-Type", "text/plain"}}, "body"};
        QCOMPARE(send(client, request).status, 200);
        const HttpReply reply = whileServing([&] { return client.sendOnce(request, false); });
        QVERIFY(reply.status == 0 && reply.mayHaveArrived);
        QCOMPARE(server.calls.size(), 2);
    }

    void aHugeReplyIsNamedAndNotRetriedButCanBeStreamed()
    {
        FakeCloud server;
        server.scripted["/"] = {{200, QByteArray(34'000'000, 'x')}};
        HttpClient client(quickRetries);
        VERIFY_CONTAINS(send(client, {"GET", server.url()}).failure, "over 32 MB");
        QCOMPARE(server.calls.size(), 1);

        QTemporaryFile file;
        QVERIFY(file.open());
        server.scripted["/"].prepend({503, "later"});
        const HttpReply reply = send(client, {.method = "GET", .url = server.url(), .sink = &file});
        QVERIFY(reply.status == 200 && reply.body.isEmpty());
        QCOMPARE(file.size(), 34'000'000);
    }

    void aSinkThatCannotBeWrittenIsNamed()
    {
        FakeCloud server;
        server.scripted["/"] = {{200, QByteArray(100'000, 'x')}};
        HttpClient client(quickRetries);
        QFile full("/dev/full");
        QVERIFY(full.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        VERIFY_CONTAINS(send(client, {.method = "GET", .url = server.url(), .sink = &full}).failure, "can’t be saved");
    }

    void aBodyIsStreamedFromPartOfADevice()
    {
        FakeCloud server;
        HttpClient client(quickRetries);
        QBuffer source;
        source.setData("0123456789");
        QVERIFY(source.open(QIODevice::ReadOnly) && source.seek(2));
        send(client, {.method = "PUT", .url = server.url(), .source = &source, .sourceBytes = 5});
        QCOMPARE(server.calls.at(0).body, "23456");
    }

    void aProxyIsUsed()
    {
        FakeCloud proxy;
        HttpClient client({.attempts = 1}, [&proxy] { return NetworkSettings{.proxy = proxy.url()}; });
        send(client, {"GET", QUrl("https://example.invalid/")});
        QCOMPARE(proxy.calls.value(0).method + ' ' + proxy.calls.value(0).target, "CONNECT example.invalid:443");
    }

    void ownCertificatesAreTrustedOnlyWhenNamed()
    {
        const QTemporaryDir folder;
        const QString make = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext "
                             "subjectAltName=IP:127.0.0.1";
        QCOMPARE(run({"openssl", make.split(' '), folder.path()}).status, 0);
        QProcess server;
        server.setWorkingDirectory(folder.path());
        const QString program = R"(
import http.server, ssl
server = http.server.ThreadingHTTPServer(('127.0.0.1', 0), http.server.SimpleHTTPRequestHandler)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain('cert.pem', 'key.pem')
server.socket = tls.wrap_socket(server.socket, server_side=True)
print(server.server_port, flush=True)
server.serve_forever()
)";
        server.start(defaultPython(), {"-c", program});
        const auto stop = qScopeGuard([&server] {
            server.kill();
            server.waitForFinished();
        });
        QTRY_VERIFY_WITH_TIMEOUT(server.canReadLine(), 30'000);
        const QUrl url("https://127.0.0.1:" + server.readLine().trimmed());

        HttpClient trusting(quickRetries, [&folder] { return NetworkSettings{.caFile = folder.filePath("cert.pem")}; });
        COMPARE_TEXT(send(trusting, {"GET", url}).failure, QString());
        HttpClient usual(quickRetries);
        VERIFY_CONTAINS(send(usual, {"GET", url}).failure, "SSL handshake failed");
    }
};

REGISTER_SUITE(HttpTest)

} // namespace tw::test

#include "HttpTest.moc"
