#include "models/open/Neighbours.h"

#include "models/base/Secrets.h"
#include "models/code/FileKinds.h"
#include "models/code/FileList.h"
#include "models/code/ProjectRoot.h"
#include "models/formats/TextFile.h"

#include <QRegularExpression>

namespace tw {
namespace {

QString fileWithin(const QString& folder, const QString& path)
{
    const QFileInfo file(QDir(folder).filePath(path));
    return file.isFile() && isWithin(file.canonicalFilePath(), folder) ? file.filePath() : QString();
}

} // namespace

Neighbours::Neighbours(const QString& folder)
{
    constexpr qsizetype maxFolders = 4;
    QDir level(QDir(folder).canonicalPath());
    if (!folder.isEmpty())
        m_folders.append(level.path());
    while (!m_folders.isEmpty() && m_folders.size() < maxFolders && !level.exists(".git") && level.cdUp()
           && !isBroadFolder(level.path()))
        m_folders.append(level.path());
}

QString Neighbours::find(const QString& path) const
{
    QString known = path;
    if (const qsizetype blank = path.lastIndexOf(QRegularExpression(R"([$})`])")); blank >= 0)
        known = path.sliced(blank).section(u'/', 1).remove(QRegularExpression(R"(^(\.\./)+)"));
    for (const QString& folder : m_folders) {
        if (QString found = fileWithin(folder, known); !found.isEmpty())
            return found;
    }
    // In a repository, `..` may lead to any of its files.
    const bool isInRepository = !m_folders.isEmpty() && QDir(m_folders.last()).exists(".git");
    return isInRepository ? fileWithin(m_folders.last(), m_folders.first() + u'/' + known) : QString();
}

QString Neighbours::findLoosely(const QString& path) const
{
    QString found = find(path);
    for (QString rest = path; found.isEmpty() && !m_folders.isEmpty() && rest.contains(u'/');) {
        rest = rest.section(u'/', 1);
        found = fileWithin(m_folders.first(), rest);
    }
    return found;
}

NeighbourReader Neighbours::reader() const
{
    return [*this](const QString& path) -> std::optional<QString> {
        constexpr qint64 largest = 1'000'000;
        const QFileInfo file(find(path));
        if (!file.isFile() || file.size() > largest
            || (privateKindOf(file.filePath(), false) && !file.fileName().contains(".env")))
            return std::nullopt;
        return maskSecrets(readText(file.filePath())).replace(secretMask, "YOUR_SECRET");
    };
}

} // namespace tw
