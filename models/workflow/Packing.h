#pragma once

#include "models/cloud/Http.h"
#include "models/job/Job.h"
#include "models/job/Result.h"
#include "models/workflow/LocalCode.h"

#include <QFile>

#include <memory>

namespace tw {

/// A script or folder as an archive that pip installs. The same code always gives the same bytes.
struct PackedCode : CodeDigest {
    QString path;
    std::shared_ptr<QFile> archive; ///< A temporary file, open for reading.

    qint64 bytes = 0;
    qint64 files = 0;
};

Result<void> writeCodeArchive(PackedCode& packed, const ArchivePlan& plan, const Cancellation& cancelled);

/// Leaves out version control, virtual environments, caches, .env and key files, and links out of the folder.
Result<PackedCode> packCode(const QString& path, const Cancellation& cancelled);

/// The job with the hash of each piece of local code that has none yet; an empty one for what can't be packed.
Job withCodeHashes(Job job, const Cancellation& cancelled = false);

} // namespace tw
