#include "models/formats/Json.h"
#include "models/job/Secrets.h"
#include "models/services/tencent/TencentApi.h"
#include "models/services/tencent/TioneService.h"
#include "models/services/tencent/TioneTerms.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace tw {
namespace {

constexpr int tasksPerPage = 50;
constexpr int linesPerPage = 1000;

/// Times come with an offset of hours alone, or with none, which is Beijing time.
QString withFullOffset(const QString& time)
{
    const QString iso = QString(time).replace(u' ', u'T');
    return iso.isEmpty() || matchesWhole(R"(.*(Z|[+-]\d\d:\d\d))", iso)
               ? iso
               : iso + (matchesWhole(R"(.{19,}[+-]\d\d)", iso) ? ":00" : "+08:00");
}

RemoteJob taskOf(const QJsonObject& task, JobAddress address)
{
    static const QMap<QString, JobState> states{{"RUNNING", JobState::Running},   {"STOPPING", JobState::Stopping},
                                                {"STOPPED", JobState::Cancelled}, {"SUCCEED", JobState::Succeeded},
                                                {"FAILED", JobState::Failed},     {"SUBMIT_FAILED", JobState::Failed}};
    const auto time = [&task](const char* key) {
        return QDateTime::fromString(withFullOffset(task[key].toString()), Qt::ISODateWithMs);
    };
    address.id = task["Id"].toString(address.id);
    address.kind = tione::createAction;
    RemoteJob job{address,
                  task["Name"].toString(),
                  states.value(task["Status"].toString(), JobState::Waiting),
                  time("CreateTime"),
                  time("StartTime"),
                  time("EndTime"),
                  maskSecrets((task["FailureReason"].toString() + u' ' + task["Message"].toString()).trimmed()),
                  {},
                  QJsonDocument(task).toJson(QJsonDocument::Compact)};
    for (const auto tag : task["Tags"].toArray()) {
        if (tag.toObject().value("TagKey") == submissionLabel)
            job.submissionId = tag.toObject().value("TagValue").toString();
    }
    return job;
}

/// Errors name no field, but most of their codes point at one.
QString withFieldNamed(const QString& refusal)
{
    const std::pair<const char*, const char*> fields[]{
        {".*DuplicateName.*", "Name"},
        {".*(ResourceGroup|QuotaInsufficient).*", "ResourceGroupId"},
        {".*(InstanceType|BillingStatusResource).*", "InstanceType"},
        {".*(ResourceConfig|RDMAConfig|CustomResource).*", "ResourceConfigInfos[0]"},
        {".*Image.*", "ImageInfo"},
        {".*FrameworkVersion.*", "FrameworkEnvironment"},
        {".*(DataConfig|Dataset|FSPath|Cfs).*", "DataConfigs[0]"},
        {".*VPC.*", "VpcId"},
        {".*Subnet.*", "SubnetId"}};
    for (const auto& [codes, field] : fields) {
        if (matchesWhole(codes, refusal.section(u':', 0, 0)))
            return QString("Field: %1; Message: %2").arg(field, refusal);
    }
    return refusal;
}

class TioneRemote final : public Remote {
public:
    TioneRemote(const QProcessEnvironment& environment, const RetryPolicy& retryPolicy)
        : m_key(TencentKey::find(environment)), m_endpoint(environment.value("TRAINWRIGHT_TIONE_ENDPOINT")),
          m_retryPolicy(retryPolicy)
    {
    }

    void abort() override { m_aborted = true; }
    const Cancellation& aborted() const override { return m_aborted; }

    QUrl otherEndpoint() const override { return QUrl::fromUserInput(m_endpoint); }

    CloudResult<void> signIn() override
    {
        return m_key.id.isEmpty() ? cloudFailure(CloudFailure::Kind::Unreachable, m_key.description)
                                  : CloudResult<void>();
    }

    CloudResult<void> upload(QIODevice& /*content*/, const QString& /*address*/,
                             const ByteProgress& /*progress*/) override
    {
        return cloudFailure(
            CloudFailure::Kind::Refused,
            tr("Trainwright does not upload to COS. Put the code there, and name it on the Code step."));
    }

    CloudResult<RemoteJob> create(const Request& request) override
    {
        JobAddress address{"tione", request.kind, request.project, request.region};
        const auto made = send(address, request.kind, writeJson(request.body).toUtf8());
        if (!made)
            return cloudFailure(made.error().kind, made.error().kind == CloudFailure::Kind::Refused
                                                       ? withFieldNamed(made.error().message)
                                                       : made.error().message);
        address.id = made->value("Id").toString();
        if (address.id.isEmpty())
            return cloudFailure(CloudFailure::Kind::Unknown, tr("The answer named no job."));
        return RemoteJob{address, request.body["Name"].text()};
    }

    CloudResult<std::optional<RemoteJob>> find(const RemoteJob& expected) override
    {
        const QJsonArray byName{QJsonObject{{"Name", "Name"}, {"Values", QJsonArray{expected.name}}}};
        return listTasks(expected.address, {{"Filters", byName}})
            .map([&expected](const JobListing& listing) -> std::optional<RemoteJob> {
                for (const RemoteJob& job : listing.jobs) {
                    if (job.submissionId == expected.submissionId)
                        return job;
                }
                return std::nullopt;
            });
    }

    CloudResult<RemoteJob> get(const JobAddress& address) override
    {
        return describe(address).map([&address](const QJsonObject& task) { return taskOf(task, address); });
    }

    CloudResult<JobListing> list(const JobAddress& place, const QString& page) override
    {
        return listTasks(place, {{"Offset", page.toInt()}});
    }

    CloudResult<void> cancel(const JobAddress& address) override
    {
        return ask(address, "StopTrainingTask", {{"Id", address.id}}).map([](const QJsonObject&) {});
    }

    CloudResult<QList<LogEntry>> readLog(const RemoteJob& job, LogCursor& cursor) override
    {
        if (cursor.page.isEmpty())
            cursor.query = cursor.settled().first > 0 ? timestampOf(cursor.settled().first) : QString();
        auto entries = logPage(job, "ASC", cursor);
        // Paging ends after 10,000 lines; the next poll starts a new query where this one got to.
        if (!entries && entries.error().message.contains("ContextLimitError"))
            return QList<LogEntry>();
        return entries.map([&cursor](QList<LogEntry> read) { return cursor.admit(std::move(read)); });
    }

    CloudResult<QList<LogEntry>> endOfLog(const RemoteJob& job) override
    {
        LogCursor cursor;
        return logPage(job, "DESC", cursor).map([](const QList<LogEntry>& entries) {
            return QList<LogEntry>(entries.rbegin(), entries.rend());
        });
    }

private:
    CloudResult<QJsonObject> send(const JobAddress& place, const QString& action, const QByteArray& body)
    {
        const QString endpoint = m_endpoint.isEmpty() ? tione::hostOf(place.project) : m_endpoint;
        QUrl url(endpoint.contains("://") ? endpoint : "https://" + endpoint);
        url.setPath("/");
        auto response = callTencent({url, "tione", tione::apiVersion.toUtf8(), action.toUtf8(), place.region, body,
                                     action == tione::createAction},
                                    m_key, m_retryPolicy, m_aborted);
        if (!response && response.error().message.startsWith("InvalidAction") && action != tione::createAction)
            response.error().message =
                tr("This site creates tasks, but does not know the call %1. Follow the task in Tencent’s console.")
                    .arg(action);
        return response;
    }

    CloudResult<QJsonObject> ask(const JobAddress& place, const QString& action, const QJsonObject& body)
    {
        return send(place, action, QJsonDocument(body).toJson(QJsonDocument::Compact));
    }

    CloudResult<QJsonObject> describe(const JobAddress& address)
    {
        return ask(address, "DescribeTrainingTask", {{"Id", address.id}}).map([](const QJsonObject& response) {
            return response["TrainingTaskDetail"].toObject();
        });
    }

    CloudResult<JobListing> listTasks(const JobAddress& place, QJsonObject query)
    {
        query.insert("Limit", tasksPerPage);
        query.insert("OrderField", "CreateTime");
        return ask(place, "DescribeTrainingTasks", query).map([&](const QJsonObject& response) {
            JobListing listing;
            for (const auto task : response["TrainingTaskSet"].toArray())
                listing.jobs.append(taskOf(task.toObject(), place));
            if (const qint64 next = query.value("Offset").toInt() + listing.jobs.size();
                !listing.jobs.isEmpty() && next < response["TotalCount"].toInteger())
                listing.nextPage = QString::number(next);
            return listing;
        });
    }

    /// Logs belong to the task's latest instance, which it has only once it has started.
    CloudResult<QList<LogEntry>> logPage(const RemoteJob& job, const char* order, LogCursor& cursor)
    {
        const QString page = std::exchange(cursor.page, {});
        const auto task = describe(job.address);
        if (!task || task->value("LatestInstanceId").toString().isEmpty())
            return task.map([](const QJsonObject&) { return QList<LogEntry>(); });
        const QDateTime created = taskOf(*task, job.address).created;
        QJsonObject query{{"Service", "TRAIN"},
                          {"ServiceId", task->value("LatestInstanceId")},
                          {"Order", order},
                          {"Limit", linesPerPage},
                          {"StartTime", cursor.query.isEmpty()
                                            ? (created.isValid() ? created : job.created).toUTC().toString(Qt::ISODate)
                                            : cursor.query}};
        if (!page.isEmpty())
            query.insert("Context", page);
        return ask(job.address, "DescribeLogs", query).map([&cursor](const QJsonObject& response) {
            QList<LogEntry> entries;
            for (const auto value : response["Content"].toArray()) {
                const QJsonObject line = value.toObject();
                const QString text = line["Message"].toString();
                // The service gives no severity, so the line's own words decide.
                const LogSeverity severity = text.contains("Error") || text.contains("ERROR") ? LogSeverity::Error
                                             : text.contains("WARN", Qt::CaseInsensitive)     ? LogSeverity::Warning
                                                                                              : LogSeverity::Info;
                entries.append({nanosecondsOf(withFullOffset(line["Timestamp"].toString())),
                                line["Id"].toString() + line["PkgId"].toString() + line["PkgLogId"].toString(),
                                severity, line["PodName"].toString(), text});
            }
            cursor.page = entries.isEmpty() ? QString() : response["Context"].toString();
            return entries;
        });
    }

    TencentKey m_key;
    QString m_endpoint;
    RetryPolicy m_retryPolicy;
    Cancellation m_aborted = false;
};

} // namespace

std::unique_ptr<Remote> TioneService::connect(const GcloudSettings& settings, const RetryPolicy& retryPolicy) const
{
    return std::make_unique<TioneRemote>(settings.environment(), retryPolicy);
}

} // namespace tw
