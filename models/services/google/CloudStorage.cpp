#include "models/services/google/CloudStorage.h"

#include "models/job/Text.h"

#include <QCryptographicHash>
#include <QIODevice>
#include <QJsonArray>
#include <QJsonDocument>

namespace tw {
namespace {

/// A multiple of 256 KiB, as every chunk but the last must be.
constexpr qint64 chunkBytes = qint64(4) * 1024 * 1024;
constexpr int resumeIncomplete = 308;
constexpr qint64 unknownSize = -1;

QStringList bucketAndName(const QString& address)
{
    return {address.section(u'/', 2, 2), address.section(u'/', 3)};
}

class ResumableUpload {
public:
    ResumableUpload(GoogleApi& api, QIODevice& content, QString address)
        : m_api(api), m_content(content), m_address(std::move(address)), m_size(content.size())
    {
        QCryptographicHash hash(QCryptographicHash::Md5);
        content.seek(0);
        hash.addData(&content);
        m_checksum = hash.result().toBase64();
    }

    bool isStored(const GoogleReply& object) const { return object.ok() && object.json["md5Hash"] == m_checksum; }

    CloudResult<void> run(const ByteProgress& progress)
    {
        qint64 stored = 0; // Unknown after a fault, until the server is asked.
        qint64 furthest = 0;
        for (int setbacks = 0;;) {
            if (m_session.isEmpty()) {
                if (auto started = start(); !started)
                    return started;
                stored = 0;
            }
            const GoogleReply answer = put(stored);
            if (answer.ok())
                return isStored(answer)
                           ? CloudResult<void>()
                           : cloudFailure(CloudFailure::Kind::Refused,
                                          tr("The upload to %1 arrived damaged: its checksum differs. Try again.")
                                              .arg(excerpt(m_address)));
            const bool wasAsking = std::exchange(stored, unknownSize) == unknownSize;
            if (answer.status == resumeIncomplete) {
                const QByteArray range = answer.reply.headers.value("range");
                stored = range.isEmpty() ? 0 : std::clamp<qint64>(range.split('-').last().toLongLong() + 1, 0, m_size);
                progress(stored, m_size);
                if (stored > furthest)
                    setbacks = 0;
                if (std::exchange(furthest, std::max(furthest, stored)) < stored || wasAsking)
                    continue;
            } else if (answer.status == 404 || answer.status == 410) {
                m_session.clear();
            } else if (!answer.reply.isTransient) {
                return failureOf(answer);
            }
            // Resuming is cheap, so it is tried more often than other calls.
            RetryPolicy retryPolicy = m_api.retryPolicy();
            retryPolicy.attempts *= 2;
            if (!backOff(++setbacks, answer.reply.retryAfter(), retryPolicy, m_api.cancelled()))
                return failureOf(answer);
        }
    }

private:
    CloudResult<void> start()
    {
        const QUrl url =
            m_api.urlOf("storage", "/upload/storage/v1/b/%1/o?uploadType=resumable&name=%2", bucketAndName(m_address));
        HttpRequest request = jsonPost(url, QJsonDocument(QJsonObject{{"md5Hash", m_checksum}}).toJson());
        request.headers.emplaceBack("X-Upload-Content-Type", "application/octet-stream");
        request.headers.append({"X-Upload-Content-Length", QByteArray::number(m_size)});
        const GoogleReply answer = m_api.call(request);
        const QUrl session = QUrl::fromEncoded(answer.reply.headers.value("location"));
        if (answer.status != 200 || (session.isEmpty() && !answer.ok()))
            return failureOf(answer);
        if (session.scheme() != url.scheme() || session.authority() != url.authority())
            return cloudFailure(CloudFailure::Kind::Unreachable,
                                tr("The upload was sent on to another host, which Trainwright does not follow."));
        m_session = session;
        return {};
    }

    /// Sends the chunk that starts at `from`, or if that is unknown asks how much has arrived.
    GoogleReply put(qint64 from)
    {
        const QByteArray chunk =
            from != unknownSize && m_content.seek(from) ? m_content.read(chunkBytes) : QByteArray();
        const QString range = chunk.isEmpty() ? "*" : QString("%1-%2").arg(from).arg(from + chunk.size() - 1);
        return m_api.call({"PUT",
                           m_session,
                           {{"Content-Range", QString("bytes %1/%2").arg(range).arg(m_size).toUtf8()},
                            {"Content-Type", "application/octet-stream"}},
                           chunk},
                          GoogleApi::Sending::Once);
    }

    GoogleApi& m_api;
    QIODevice& m_content;
    QString m_address;
    qint64 m_size;
    QString m_checksum;
    QUrl m_session; ///< It acts as a credential, so it is never shown or stored.
};

} // namespace

tl::unexpected<CloudFailure> failureOf(const GoogleReply& answer)
{
    if (answer.isRefusal() && answer.status != 401 && !answer.message.isEmpty())
        return cloudFailure(CloudFailure::Kind::Refused, answer.message);
    return cloudFailure(CloudFailure::Kind::Unreachable, answer.problem);
}

CloudResult<void> uploadObject(GoogleApi& api, QIODevice& content, const QString& address, const ByteProgress& progress)
{
    ResumableUpload upload(api, content, address);
    progress(0, content.size());
    const bool isThere = upload.isStored(api.get("storage", "b/%1/o/%2", bucketAndName(address)));
    return (isThere ? CloudResult<void>() : upload.run(progress)).map([&] {
        progress(content.size(), content.size());
    });
}

CloudResult<void> listObjects(GoogleApi& api, const QString& prefix,
                              const std::function<bool(const StoredObject&)>& take)
{
    QString page;
    do {
        const GoogleReply answer =
            api.get("storage", QString("b/%1/o?maxResults=1000&prefix=%2") + (page.isEmpty() ? "" : "&pageToken=%3"),
                    bucketAndName(prefix) << page);
        if (!answer.ok())
            return failureOf(answer);
        for (const auto item : answer.json["items"].toArray()) {
            const QJsonObject object = item.toObject();
            if (!take({object["name"].toString(), object["size"].toString().toLongLong()}))
                return {};
        }
        page = answer.json["nextPageToken"].toString();
    } while (!page.isEmpty());
    return {};
}

CloudResult<QByteArray> downloadObject(GoogleApi& api, const QString& address)
{
    const GoogleReply answer = api.get("storage", "b/%1/o/%2?alt=media", bucketAndName(address));
    if (answer.status != 200)
        return failureOf(answer);
    return answer.reply.body;
}

} // namespace tw
