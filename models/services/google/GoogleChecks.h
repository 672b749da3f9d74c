#pragma once

#include "models/net/PreflightCheck.h"
#include "models/services/google/GoogleApi.h"

#include <QStringList>

/// Questions about Google Cloud that hold for any service. The arguments are well formed.
namespace tw {

/// A call that the user may not make, or that did not work, proves nothing.
CheckResult unanswered(const GoogleReply& answer);

GoogleReply getProject(GoogleApi& api, const QString& project);

CheckResult checkProjectExists(GoogleApi& api, const QString& project);
CheckResult checkApiEnabled(GoogleApi& api, const QString& project, const QString& name);
CheckResult checkProjectPermission(GoogleApi& api, const QString& project, const QString& permission,
                                   const QString& role);
CheckResult checkActAs(GoogleApi& api, const QString& account);
CheckResult checkImageExists(GoogleApi& api, const QString& image);
CheckResult checkQuotaCovers(GoogleApi& api, const QString& project, const QString& region, const QString& metric,
                             double needed);

CheckResult checkBucketExists(GoogleApi& api, const QString& bucket, const QString& project, const QString& region);
CheckResult checkBucketLocation(GoogleApi& api, const QString& bucket, const QString& region);
CheckResult checkMayUpload(GoogleApi& api, const QString& bucket);
/// `ownsProjectStorage` is for a service agent, which may use every bucket of its own project, `projectNumber`.
CheckResult checkAccountMayWrite(GoogleApi& api, const QString& bucket, const QString& account,
                                 const QString& projectNumber, bool ownsProjectStorage);
/// `address` is gs://bucket/name. With `orPrefix`, a folder or a wildcard that matches something will do.
CheckResult checkObjectExists(GoogleApi& api, const QString& address, bool orPrefix);

} // namespace tw
