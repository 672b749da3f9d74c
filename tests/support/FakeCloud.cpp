#include "tests/support/FakeCloud.h"

#include "models/formats/Json.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTcpSocket>

namespace tw::test {

QByteArray FakeCloud::Call::header(const QByteArray& name) const
{
    for (const QByteArray& line : head.split('\n')) {
        if (line.toLower().startsWith(name + ':'))
            return line.mid(name.size() + 1).trimmed();
    }
    return {};
}

QString FakeCloud::url() const
{
    return QString("http://127.0.0.1:%1/").arg(m_server.serverPort());
}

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
    const QString url = this->url();
    const QString address = QUrl(url).authority();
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
    for (const QString api : {"CLOUDRESOURCEMANAGER", "SERVICEUSAGE", "IAM", "ARTIFACTREGISTRY"})
        environment.insert("CLOUDSDK_API_ENDPOINT_OVERRIDES_" + api, url);
    environment.insert("CLOUDSDK_AUTH_TOKEN_HOST", url + "token");
    return environment;
}

void FakeCloud::serve(QTcpSocket* socket, QByteArray& received)
{
    received += socket->readAll();
    const qsizetype split = received.indexOf("\r\n\r\n");
    const QList<QByteArray> words = received.left(split).split(' ');
    const Call call{words.value(0), words.value(1), received.left(split), received.mid(split + 4)};
    if (split < 0 || call.body.size() < call.header("content-length").toInt())
        return;
    calls.append(call);
    const Reply reply = answer(call);
    if (reply.status > 0)
        socket->write("HTTP/1.1 " + QByteArray::number(reply.status) + " Answer\r\n" + reply.headers
                      + "Content-Type: application/json\r\nConnection: close\r\nContent-Length: "
                      + QByteArray::number(reply.json.size()) + "\r\n\r\n" + reply.json);
    if (reply.status != hang)
        socket->disconnectFromHost();
}

FakeCloud::Reply FakeCloud::answer(const Call& call)
{
    if (scripted.contains(call.target)) {
        QList<Reply>& replies = scripted[call.target];
        return replies.size() > 1 ? replies.takeFirst() : replies.first();
    }
    static const QRegularExpression collection(
        "^/v1/projects/[^/]+/(jobs|locations/[^/]+/(customJobs|hyperparameterTuningJobs))$");
    if (call.method == "POST" && collection.match(call.path()).hasMatch())
        return createJob(call);
    if (call.method == "POST" && call.path().startsWith("/upload/storage/v1/b/"))
        return upload(call);
    if (call.method == "GET" && call.path().startsWith("/storage/v1/b/") && !call.path().contains("/o/"))
        return {200, "{}"};
    return {404, R"({"error": {"code": 404, "message": "Not found"}})"};
}

FakeCloud::Reply FakeCloud::createJob(const Call& call)
{
    const Result<Parsed> parsed = readJson(QString::fromUtf8(call.body));
    if (!parsed)
        return {400, R"({"error": {"code": 400, "message": "Invalid JSON"}})"};
    jobs.append({call.path(), parsed->tree});
    Tree reply = parsed->tree;
    const bool isLegacy = reply.has("jobId");
    reply.put("state", isLegacy ? "QUEUED" : "JOB_STATE_PENDING");
    if (!isLegacy)
        reply.put("name", call.path().section('/', 2) + "/1");
    return {200, writeJson(reply).toUtf8()};
}

FakeCloud::Reply FakeCloud::upload(const Call& call)
{
    // A multipart upload: the object's description, then its bytes.
    QByteArray boundary = call.header("content-type").mid(call.header("content-type").indexOf("boundary=") + 9);
    boundary = "\n--" + boundary.replace('\'', "").replace('"', "");
    const qsizetype start = call.body.indexOf("\n\n", call.body.indexOf(boundary)) + 2;
    const QByteArray content = call.body.mid(start, call.body.lastIndexOf(boundary) - start);
    const QString bucket = call.path().section('/', 5, 5);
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
