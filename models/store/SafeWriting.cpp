#include "models/store/SafeWriting.h"

#include "models/formats/SourceText.h"
#include "models/job/Text.h"
#include "models/store/JobFile.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

#include <array>

namespace tw {
namespace {

Result<void> writeAtomically(const QString& path, const QByteArray& bytes, bool isPrivate)
{
    QSaveFile file(path);
    // Flushed by hand, because commit() does not notice a full disk.
    if (!file.open(QIODevice::WriteOnly) || (isPrivate && !file.setPermissions(QFile::ReadOwner | QFile::WriteOwner))
        || file.write(bytes) != bytes.size() || !file.flush() || !file.commit())
        return failure(tr("The file can’t be saved: %1.").arg(file.errorString()));
    return {};
}

} // namespace

Result<QByteArray> readAll(QIODevice& device)
{
    QByteArray bytes;
    std::array<char, 65536> chunk{};
    while (bytes.size() <= maxSourceBytes) {
        const qint64 size = device.read(chunk.data(), chunk.size());
        if (size < 0)
            return failure(tr("The file can’t be read: %1.").arg(device.errorString()));
        if (size == 0)
            break;
        bytes.append(chunk.data(), size);
    }
    return bytes;
}

Result<QByteArray> readFile(const QString& path)
{
    if (QFileInfo(path).isDir())
        return failure(tr("This is a folder, not a file."));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return failure(tr("The file can’t be read: %1.").arg(file.errorString()));
    return readAll(file);
}

Result<void> saveFile(const QString& path, const QString& text)
{
    if (QFileInfo(path).isFile()) {
        const Result<ParsedText> existing = readFile(path).and_then(readSource);
        if (existing && isFromNewerVersion(existing->tree))
            return failure(
                tr("This file is from a newer version of Trainwright, so it is left alone. Save under another name."));
    }
    return writeAtomically(path, text.toUtf8(), false);
}

bool holdsJobFile(const QString& path)
{
    if (!QFileInfo(path).isFile())
        return false;
    const Result<ParsedText> existing = readFile(path).and_then(readSource);
    return existing && isJobFile(existing->tree);
}

bool wouldLoseComments(const QString& path, const QString& text)
{
    const auto existing = QFileInfo(path).isFile() ? readFile(path).and_then(decodeSource) : SourceText();
    return existing && hasComments(existing->text, text);
}

void makePrivateFolder(const QString& folder)
{
    if (!QFileInfo::exists(folder) && QDir().mkpath(folder))
        QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

Result<void> savePrivateFile(const QString& path, const QByteArray& bytes)
{
    makePrivateFolder(QFileInfo(path).path());
    return writeAtomically(path, bytes, true);
}

QString describeFailure(const QString& path, const Failure& failure)
{
    return (failure.line > 0 ? path + u':' + QString::number(failure.line) : path) + ": " + failure.message;
}

} // namespace tw
