#include "tests/support/FakeCloud.h"

#include "models/formats/Json.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTcpSocket>

namespace tw::test {
namespace {

QByteArray headerOf(const QByteArray& head, const QByteArray& name)
{
    for (const QByteArray& line : head.split('\n')) {
        if (line.toLower().startsWith(name + ':'))
            return line.mid(name.size() + 1).trimmed();
    }
    return {};
}

} // namespace

FakeCloud::FakeCloud()
{
    if (!m_server.listen(QHostAddress::LocalHost))
        qFatal("%s", qPrintable(m_server.errorString()));
    QObject::connect(&m_server, &QTcpServer::newConnection, &m_server, [this] {
        QTcpSocket* socket = m_server.nextPendingConnection();
        QObject::connect(socket, &QTcpSocket::readyRead, socket,
                         [this, socket, received = QByteArray()]() mutable { serve(socket, received); });
    });
}

QProcessEnvironment FakeCloud::confinedEnvironment() const
{
    const QProcessEnvironment system = QProcessEnvironment::systemEnvironment();
    const QString address = QString("127.0.0.1:%1").arg(m_server.serverPort());
    const QString url = "http://" + address + '/';
    QProcessEnvironment environment;
    for (const char* kept : {"PATH", "CLOUDSDK_PYTHON"}) {
        if (system.contains(kept))
            environment.insert(kept, system.value(kept));
    }
    const std::pair<const char*, QString> settings[]{{"HOME", m_home.path()},
                                                     {"LANG", "C.UTF-8"},
                                                     {"CLOUDSDK_CONFIG", m_home.filePath("gcloud")},
                                                     {"CLOUDSDK_AUTH_ACCESS_TOKEN", "not-a-token"},
                                                     {"CLOUDSDK_CORE_DISABLE_PROMPTS", "1"},
                                                     {"CLOUDSDK_CORE_CHECK_GCE_METADATA", "false"},
                                                     {"CLOUDSDK_CORE_DISABLE_USAGE_REPORTING", "true"},
                                                     {"CLOUDSDK_COMPONENT_MANAGER_DISABLE_UPDATE_CHECK", "true"},
                                                     {"CLOUDSDK_SURVEY_DISABLE_PROMPTS", "true"},
                                                     {"CLOUDSDK_API_ENDPOINT_OVERRIDES_ML", url},
                                                     {"CLOUDSDK_API_ENDPOINT_OVERRIDES_AIPLATFORM", url},
                                                     {"CLOUDSDK_API_ENDPOINT_OVERRIDES_STORAGE", url + "storage/v1/"},
                                                     {"GCE_METADATA_HOST", address},
                                                     {"GCE_METADATA_ROOT", address},
                                                     {"GCE_METADATA_IP", address},
                                                     {"http_proxy", url},
                                                     {"https_proxy", url},
                                                     {"HTTPS_PROXY", url},
                                                     {"no_proxy", "127.0.0.1"},
                                                     {"NO_PROXY", "127.0.0.1"}};
    for (const auto& [name, value] : settings)
        environment.insert(name, value);
    return environment;
}

void FakeCloud::serve(QTcpSocket* socket, QByteArray& received)
{
    received += socket->readAll();
    const qsizetype split = received.indexOf("\r\n\r\n");
    const QByteArray head = received.left(split);
    if (split < 0 || received.size() < split + 4 + headerOf(head, "content-length").toInt())
        return;
    const QList<QByteArray> words = head.split(' ');
    const Reply reply = answer(
        {words.value(0), QUrl::fromEncoded(words.value(1)), headerOf(head, "content-type"), received.mid(split + 4)});
    socket->write("HTTP/1.1 " + QByteArray::number(reply.status)
                  + " Answer\r\nContent-Type: application/json\r\nConnection: close\r\nContent-Length: "
                  + QByteArray::number(reply.json.size()) + "\r\n\r\n" + reply.json);
    socket->disconnectFromHost();
}

FakeCloud::Reply FakeCloud::answer(const Call& call)
{
    static const QRegularExpression collection(
        "^/v1/projects/[^/]+/(jobs|locations/[^/]+/(customJobs|hyperparameterTuningJobs))$");
    if (call.method == "POST" && collection.match(call.url.path()).hasMatch())
        return createJob(call);
    if (call.method == "POST" && call.url.path().startsWith("/upload/storage/v1/b/"))
        return upload(call);
    if (call.method == "GET" && call.url.path().startsWith("/storage/v1/b/") && !call.url.path().contains("/o/"))
        return {200, "{}"};
    return {404, R"({"error": {"code": 404, "message": "Not found"}})"};
}

FakeCloud::Reply FakeCloud::createJob(const Call& call)
{
    const Result<Parsed> parsed = readJson(QString::fromUtf8(call.body));
    if (!parsed)
        return {400, R"({"error": {"code": 400, "message": "Invalid JSON"}})"};
    jobs.append({call.url.path(), parsed->tree});
    Tree reply = parsed->tree;
    const bool isLegacy = reply.has("jobId");
    reply.put("state", isLegacy ? "QUEUED" : "JOB_STATE_PENDING");
    if (!isLegacy)
        reply.put("name", call.url.path().section('/', 2) + "/1");
    return {200, writeJson(reply).toUtf8()};
}

FakeCloud::Reply FakeCloud::upload(const Call& call)
{
    // A multipart upload: the object's description, then its bytes.
    QByteArray boundary = call.contentType.mid(call.contentType.indexOf("boundary=") + 9);
    boundary = "\n--" + boundary.replace('\'', "").replace('"', "");
    const qsizetype start = call.body.indexOf("\n\n", call.body.indexOf(boundary)) + 2;
    const QByteArray content = call.body.mid(start, call.body.lastIndexOf(boundary) - start);
    const QString bucket = call.url.path().section('/', 5, 5);
    const QString name = QJsonDocument::fromJson(call.body.mid(
        call.body.indexOf('{'), call.body.indexOf(boundary) - call.body.indexOf('{')))["name"]
                             .toString();
    objects.insert("gs://" + bucket + '/' + name, content);
    const QJsonObject object{
        {"bucket", bucket},
        {"name", name},
        {"generation", "1"},
        {"size", QString::number(content.size())},
        {"md5Hash", QString(QCryptographicHash::hash(content, QCryptographicHash::Md5).toBase64())}};
    return {200, QJsonDocument(object).toJson()};
}

} // namespace tw::test
