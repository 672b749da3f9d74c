#include "models/store/Draft.h"

#include "models/formats/SourceText.h"
#include "models/formats/TreeBuilder.h"
#include "models/job/Text.h"
#include "models/store/JobFile.h"
#include "models/store/SafeWriting.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QUuid>

namespace tw {

Draft::Draft(const QString& dataFolder) : m_folder(dataFolder.isEmpty() ? QString() : dataFolder + "/drafts") {}

bool Draft::lock(const QString& path)
{
    auto wanted = std::make_unique<QLockFile>(path + ".lock");
    wanted->setStaleLockTime(0); // Only the death of its process frees it, never its age.
    if (!wanted->tryLock())
        return false;
    m_lock = std::move(wanted);
    m_path = path;
    return true;
}

Result<void> Draft::save(const Job& job)
{
    if (m_folder.isEmpty())
        return {};
    makePrivateFolder(m_folder);
    if (!m_lock && !lock(m_folder + u'/' + QUuid::createUuid().toString(QUuid::Id128) + ".yaml"))
        return failure(tr("Nothing can be written in %1.").arg(m_folder));
    return savePrivateFile(m_path, writeJobFile(job).toUtf8());
}

void Draft::discard()
{
    if (m_lock)
        QFile::remove(m_path);
    m_lock.reset();
}

std::optional<Job> Draft::recover()
{
    if (m_folder.isEmpty() || m_lock)
        return std::nullopt;
    for (const QFileInfo& file : QDir(m_folder).entryInfoList({"*.yaml"}, QDir::Files, QDir::Time)) {
        if (!lock(file.filePath()))
            continue;
        if (const auto job = readFile(m_path).and_then(readSource).and_then([](const ParsedText& parsed) {
                return readJobFile(parsed.tree);
            }))
            return *job;
        m_lock.reset();
    }
    return std::nullopt;
}

} // namespace tw
