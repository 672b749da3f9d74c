#include "models/workflow/Packing.h"

#include "models/job/Text.h"
#include "models/workflow/LocalCode.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QTemporaryFile>

namespace tw {
namespace {

constexpr qint64 copyBytes = 1 << 16;

} // namespace

Result<PackedCode> packCode(const QString& path, const Cancellation& cancelled)
{
    if (!QFileInfo(path).isFile() && !QFileInfo(path).isDir())
        return failure(tr("There is no script or folder %1.").arg(excerpt(path)));
    const ArchivePlan plan = planArchive(path);
    const bool isReady = plan.layout == CodeLayout::Archive;
    PackedCode packed{{}, path, isReady ? std::make_shared<QFile>(path) : std::make_shared<QTemporaryFile>()};
    if (!packed.archive->open((isReady ? QIODevice::ReadOnly : QIODevice::ReadWrite) | QIODevice::Unbuffered))
        return failure(tr("The code can’t be packed: %1.").arg(packed.archive->errorString()));
    packed.files = isReady ? 1 : 0;
    const Result<void> written =
        isReady ? Result<void>() : writeCodeArchive(packed, plan, cancelled);
    if (!written)
        return tl::make_unexpected(written.error());
    QCryptographicHash hash(QCryptographicHash::Sha256);
    packed.archive->seek(0);
    while (!cancelled && !packed.archive->atEnd() && packed.archive->error() == QFile::NoError)
        hash.addData(packed.archive->read(copyBytes));
    if (!packed.archive->atEnd())
        return failure(cancelled ? tr("Cancelled.")
                                 : tr("The code can’t be packed: %1.").arg(packed.archive->errorString()));
    packed.hash = hash.result().toHex();
    packed.bytes = packed.archive->size();
    return packed;
}

Job withCodeHashes(Job job, const Cancellation& cancelled)
{
    for (const QString& path : localCodeInUse(job)) {
        if (!job.wizard.codeHashes.contains(path))
            job.wizard.codeHashes.insert(path, packCode(path, cancelled).value_or(PackedCode()));
    }
    return job;
}

} // namespace tw
