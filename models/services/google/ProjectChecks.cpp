#include "models/formats/Shell.h"
#include "models/job/Text.h"
#include "models/services/google/GoogleApi.h"
#include "models/services/google/GoogleChecks.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace tw {
namespace {

QJsonObject asking(const QString& permission)
{
    return {{"permissions", QJsonArray{permission}}};
}

bool grants(const GoogleReply& answer, const QString& permission)
{
    return answer.json["permissions"].toArray().contains(permission);
}

/// The region's own bucket wins over the one with no dimensions. In proto3 an absent limit is 0.
std::optional<double> limitIn(const QJsonObject& metric, const QString& region)
{
    std::optional<double> limit;
    for (const auto entry : metric["consumerQuotaLimits"].toArray()) {
        for (const auto value : entry.toObject().value("quotaBuckets").toArray()) {
            const QJsonObject bucket = value.toObject();
            const double effective = bucket["effectiveLimit"].toVariant().toDouble();
            if (bucket["dimensions"].toObject().value("region") == region)
                return effective;
            if (bucket["dimensions"].toObject().isEmpty())
                limit = effective;
        }
    }
    return limit;
}

} // namespace

CheckResult CheckResult::unanswered(const GoogleReply& answer)
{
    return {CheckStatus::Unknown, answer.problem, {}, answer.status == 0 || answer.status == 401};
}

GoogleReply getProject(GoogleApi& api, const QString& project)
{
    return api.get("cloudresourcemanager", "v1/projects/%1", {project});
}

CheckResult checkProjectExists(GoogleApi& api, const QString& project)
{
    const GoogleReply answer = getProject(api, project);
    if (answer.isNotFound() || answer.reason == "CONSUMER_INVALID")
        return CheckResult::failed(tr("There is no project %1.").arg(project), "gcloud projects list");
    if (!answer.ok())
        return CheckResult::unanswered(answer);
    if (answer.json["lifecycleState"].toString().startsWith("DELETE"))
        return CheckResult::failed(tr("%1 is being deleted.").arg(project),
                                   "gcloud projects undelete " + shellQuote(project));
    return CheckResult::passed(tr("%1 exists.").arg(project));
}

CheckResult checkApiEnabled(GoogleApi& api, const QString& project, const QString& name)
{
    const GoogleReply answer = api.get("serviceusage", "v1/projects/%1/services/%2", {project, name});
    if (!answer.ok())
        return CheckResult::unanswered(answer);
    if (answer.json["state"] == "ENABLED")
        return CheckResult::passed(tr("%1 is on.").arg(name));
    return CheckResult::failed(tr("%1 is off.").arg(name),
                               "gcloud services enable " + name + u' ' + shellFlag("project", project));
}

CheckResult checkProjectPermission(GoogleApi& api, const QString& project, const QString& permission,
                                   const QString& role)
{
    const GoogleReply answer =
        api.ask("cloudresourcemanager", "v1/projects/%1:testIamPermissions", {project}, asking(permission));
    if (!answer.ok())
        return CheckResult::unanswered(answer);
    if (grants(answer, permission))
        return CheckResult::passed(tr("You have %1.").arg(permission));
    return CheckResult::failed(tr("You lack %1. An owner of the project can give you %2.").arg(permission, role),
                               "https://console.cloud.google.com/iam-admin/iam?project=" + project);
}

CheckResult checkActAs(GoogleApi& api, const QString& account)
{
    const QString permission = "iam.serviceAccounts.actAs";
    const GoogleReply answer =
        api.ask("iam", "v1/projects/-/serviceAccounts/%1:testIamPermissions", {account}, asking(permission));
    if (answer.isNotFound())
        return CheckResult::failed(tr("There is no service account %1.").arg(excerpt(account)),
                                   "gcloud iam service-accounts list");
    if (!answer.ok())
        return CheckResult::unanswered(answer);
    if (grants(answer, permission))
        return CheckResult::passed(tr("You may run jobs as %1.").arg(excerpt(account)));
    return CheckResult::failed(tr("You may not run jobs as %1.").arg(excerpt(account)),
                               "gcloud iam service-accounts add-iam-policy-binding " + shellQuote(account)
                                   + " --role=roles/iam.serviceAccountUser --member=user:YOUR_EMAIL");
}

CheckResult checkImageExists(GoogleApi& api, const QString& image)
{
    static const QRegularExpression form(
        R"(^([a-z\d-]+)-docker\.pkg\.dev/([^/]+)/([^/]+)/([^:@]+)(?::([^@]+))?(?:@(.+))?$)");
    const auto parts = form.match(image);
    if (!parts.hasMatch())
        return CheckResult::unknown(tr("Only images at a pkg.dev address can be looked up."),
                                    "docker manifest inspect " + shellQuote(image));
    const bool byDigest = parts.capturedLength(6) > 0;
    const QString version = byDigest ? parts.captured(6) : parts.capturedLength(5) > 0 ? parts.captured(5) : "latest";
    // The package's name holds its slashes encoded, and the address encodes that once more.
    const GoogleReply answer = api.get(
        "artifactregistry",
        QString("v1/projects/%2/locations/%1/repositories/%3/packages/%4/") + (byDigest ? "versions/%5" : "tags/%5"),
        {parts.captured(1), parts.captured(2), parts.captured(3), parts.captured(4).replace(u'/', "%2F"), version});
    if (answer.isNotFound())
        return CheckResult::failed(tr("There is no image %1.").arg(excerpt(image)),
                                   "gcloud artifacts docker images list --include-tags "
                                       + shellQuote(image.section(u'/', 0, 2)));
    return answer.ok() ? CheckResult::passed(tr("%1 exists.").arg(excerpt(image))) : CheckResult::unanswered(answer);
}

CheckResult checkQuotaCovers(GoogleApi& api, const QString& project, const QString& region, const QString& metric,
                             double needed)
{
    const QString number = getProject(api, project).json.value("projectNumber").toString();
    const QString page = "https://console.cloud.google.com/iam-admin/quotas?project=" + project;
    const GoogleReply answer =
        api.get("serviceusage", "v1beta1/projects/%1/services/%2/consumerQuotaMetrics/%3?view=FULL",
                {number.isEmpty() ? project : number, metric.section(u'/', 0, 0), metric});
    if (!answer.ok())
        return CheckResult::unanswered(answer);
    const auto limit = limitIn(answer.json, region);
    if (!limit)
        return CheckResult::unknown(tr("No limit is listed for %1 in %2.").arg(metric, region), page);
    const QString message =
        tr("The job needs %1 of %2, and %3 allows %4.")
            .arg(formatNumber(needed), metric, region, *limit < 0 ? tr("any amount") : formatNumber(*limit));
    return *limit < 0 || needed <= *limit ? CheckResult::passed(message) : CheckResult::failed(message, page);
}

} // namespace tw
