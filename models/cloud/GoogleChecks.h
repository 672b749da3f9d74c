#pragma once

#include "models/cloud/Check.h"

#include <QStringList>

/// Questions about Google Cloud that hold for any service. The arguments are well formed.
namespace tw {

Answer getProject(GoogleApi& api, const QString& project);

Outcome checkProjectExists(GoogleApi& api, const QString& project);
Outcome checkApiEnabled(GoogleApi& api, const QString& project, const QString& name);
Outcome checkProjectPermission(GoogleApi& api, const QString& project, const QString& permission, const QString& role);
Outcome checkActAs(GoogleApi& api, const QString& account);
Outcome checkImageExists(GoogleApi& api, const QString& image);
Outcome checkQuotaCovers(GoogleApi& api, const QString& project, const QString& region, const QString& metric,
                         double needed);

Outcome checkBucketExists(GoogleApi& api, const QString& bucket, const QString& project, const QString& region);
Outcome checkBucketLocation(GoogleApi& api, const QString& bucket, const QString& region);
Outcome checkMayUpload(GoogleApi& api, const QString& bucket);
/// `ownsProjectStorage` is for a service agent, which may use every bucket of its own project, `projectNumber`.
Outcome checkAccountMayWrite(GoogleApi& api, const QString& bucket, const QString& account,
                             const QString& projectNumber, bool ownsProjectStorage);
/// `address` is gs://bucket/name. With `orPrefix`, a folder or a wildcard that matches something will do.
Outcome checkObjectExists(GoogleApi& api, const QString& address, bool orPrefix);

} // namespace tw
