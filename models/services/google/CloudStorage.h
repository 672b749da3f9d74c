#pragma once

#include "models/net/RemoteJob.h"
#include "models/services/google/GoogleApi.h"

namespace tw {

/// Cloud Storage. Addresses are gs://bucket/name.

/// Given how many bytes are done, of how many.
using ByteProgress = std::function<void(qint64, qint64)>;

/// Uploads in chunks, carries on after an interruption, and has the checksum confirmed.
/// An object that is already there with the same checksum is left as it is.
CloudResult<void> uploadObject(GoogleApi& api, QIODevice& content, const QString& address,
                               const ByteProgress& progress);

struct StoredObject {
    QString name;
    qint64 size = 0;
};

/// Calls `take` with each object under the prefix, until it returns false.
CloudResult<void> listObjects(GoogleApi& api, const QString& prefix,
                              const std::function<bool(const StoredObject&)>& take);

CloudResult<QByteArray> downloadObject(GoogleApi& api, const QString& address);

/// The failure of a call that made nothing.
tl::unexpected<CloudFailure> failureOf(const GoogleReply& answer);

} // namespace tw
