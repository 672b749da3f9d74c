#include "models/code/FileList.h"

#include "models/base/Platform.h"
#include "models/base/Text.h"
#include "models/code/FileKinds.h"
#include "models/code/IgnoreRules.h"

#include <QFileInfo>
#include <QLocale>
#include <QRegularExpression>

#include <filesystem>

namespace tw {
namespace {

namespace fs = std::filesystem;
using Reason = LeftOut::Reason;

/// A folder that is left out is measured only this far, since it may hold millions of files.
constexpr int maxMeasuredFiles = 5'000;

struct FolderEntry {
    fs::path location;
    QString name;
    QString path;
    fs::file_status status; ///< Of a link's target.
    bool isLink = false;

    bool isFolder() const { return fs::is_directory(status); }
};

bool isLink(const fs::directory_entry& entry)
{
    // MinGW's library sees no links.
    if (isWindows) {
        const QFileInfo file(entry.path());
        return file.isSymbolicLink() || file.isJunction();
    }
    std::error_code error;
    return entry.is_symlink(error);
}

/// The length of the longest of `paths` that holds `path`, or zero.
qsizetype closestMatch(const QStringList& paths, const QString& path)
{
    qsizetype length = 0;
    for (const QString& candidate : paths) {
        if (isWithin(path, candidate))
            length = std::max(length, candidate.size());
    }
    return length;
}

/// Throws Failure.
class FolderWalk {
public:
    FolderWalk(const QString& root, const CodeSource& source, const QStringList& needed, const Cancellation& cancelled)
        : m_root(QFileInfo(root).canonicalFilePath()), m_source(source), m_wanted(source.include + needed),
          m_cancelled(cancelled), m_ignores(m_root), m_open{m_root}
    {
    }

    FileList run()
    {
        addFolder(QFileInfo(m_root).filesystemFilePath(), {},
                  m_source.scriptOnly ? std::optional(Reason::NotImported) : std::nullopt);
        return m_list;
    }

private:
    void checkCancelled() const
    {
        if (m_cancelled)
            throw Failure{tw::tr("Canceled.")};
    }

    std::vector<FolderEntry> entriesOf(const fs::path& folder, const QString& prefix) const
    {
        std::vector<FolderEntry> entries;
        std::error_code error;
        for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator(); it.increment(error)) {
            checkCancelled();
            const QString name = QFileInfo(it->path().filename()).filePath();
            std::error_code statusError;
            entries.push_back({it->path(), name, prefix + name, it->status(statusError), isLink(*it)});
        }
        if (error)
            throw Failure{
                tw::tr("The folder %1 can’t be read: %2.")
                    .arg(excerpt(prefix.isEmpty() ? m_root : prefix), QString::fromStdString(error.message()))};
        std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
        return entries;
    }

    /// `inherited` is why the folder itself would be left out. Only what was asked for is then taken from it.
    void addFolder(const fs::path& folder, const QString& prefix, std::optional<Reason> inherited)
    {
        if (!inherited)
            m_ignores.readFolder(prefix);
        const qsizetype packedBefore = m_list.files.size() + m_list.emptyFolders.size();
        for (const FolderEntry& entry : entriesOf(folder, prefix)) {
            checkCancelled();
            add(entry, inherited);
            if (m_list.files.size() + m_list.emptyFolders.size() > maxPackedFiles)
                throw Failure{tw::tr("The folder has more than %1 files. Put your data in a bucket, and list it in a "
                                     ".gcloudignore file.")
                                  .arg(formatNumber(maxPackedFiles))};
        }
        // Scripts often write to an empty folder that they expect to be there.
        if (!prefix.isEmpty() && !inherited && packedBefore == m_list.files.size() + m_list.emptyFolders.size())
            m_list.emptyFolders.append(prefix);
    }

    void add(const FolderEntry& entry, std::optional<Reason> inherited)
    {
        std::optional<Reason> reason = reasonToLeaveOut(entry, inherited);
        if (reason && !(entry.isFolder() && holdsWantedFiles(entry, *reason)))
            return leaveOut(entry, *reason);
        if (entry.isFolder()) {
            m_open.append(entry.isLink ? realPathOf(entry) : m_open.last() + u'/' + entry.name);
            addFolder(entry.location, entry.path + u'/', reason);
            m_open.removeLast();
            return;
        }
        QFile file(m_root + u'/' + entry.path);
        if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
            // Such as an editor's lock file, which has gone since the folder was listed.
            if (std::error_code error; !fs::exists(entry.location, error) && !error)
                return;
            throw Failure{tw::tr("%1 can’t be read: %2.").arg(excerpt(entry.path), file.errorString())};
        }
        const bool isScript = entry.name.endsWith(".sh") || file.peek(2) == "#!";
        if (entry.path != m_source.entry)
            reason = privateContentIn(file);
        if (reason)
            return leaveOut(entry, *reason);
        // Windows does not record which files may be run.
        const bool isExecutable =
            isWindows ? isScript : (entry.status.permissions() & fs::perms::owner_exec) != fs::perms::none;
        m_list.files.append({entry.path, file.size(), isExecutable, isScript});
    }

    std::optional<Reason> reasonToLeaveOut(const FolderEntry& entry, std::optional<Reason> inherited) const
    {
        if (!canBePacked(entry))
            return Reason::Unpackable;
        if (entry.path == m_source.entry)
            return std::nullopt;
        const qsizetype wanted = closestMatch(m_wanted, entry.path);
        if (closestMatch(m_source.exclude, entry.path) > wanted)
            return Reason::Excluded;
        // Asking for a folder does not ask for the keys and caches in it.
        if (wanted < entry.path.size()) {
            if (const auto reason = privateKindOf(m_root + u'/' + entry.path, entry.isFolder()))
                return reason;
            if (const auto reason = entry.isLink ? reasonNotToFollow(entry) : std::nullopt)
                return reason;
        }
        if (wanted > 0)
            return std::nullopt;
        if (inherited && inherited != Reason::Ignored)
            return inherited;
        return m_ignores.ignores(entry.path, entry.isFolder(), inherited.has_value()) ? std::optional(Reason::Ignored)
                                                                                      : std::nullopt;
    }

    bool canBePacked(const FolderEntry& entry) const
    {
        const bool isUtf8 =
            isWindows ? entry.name.isValidUtf16() : entry.name.toStdString() == entry.location.filename().string();
        const bool isLoop = entry.isLink && entry.isFolder() && isWithinOpenFolder(realPathOf(entry));
        // A status of "none" is one that could not be read. Opening the file then says why.
        const bool isFile = fs::is_regular_file(entry.status) || (!entry.isLink && !fs::status_known(entry.status));
        return isUtf8 && !isLoop && (isFile || entry.isFolder());
    }

    bool isWithinOpenFolder(const QString& target) const
    {
        return std::any_of(m_open.begin(), m_open.end(), [&](const QString& open) { return isWithin(open, target); });
    }

    QString realPathOf(const FolderEntry& entry) const
    {
        const QFileInfo file(m_root + u'/' + entry.path);
        return file.isJunction() ? file.junctionTarget() : file.canonicalFilePath();
    }

    std::optional<Reason> reasonNotToFollow(const FolderEntry& link) const
    {
        QString target = realPathOf(link);
        if (!isWithin(target, m_open.last()) && !isWithin(target, m_root))
            return Reason::OutsideLink;
        for (; target.size() > m_root.size(); target = QFileInfo(target).path()) {
            if (const auto reason = privateKindOf(target, QFileInfo(target).isDir()))
                return reason;
        }
        return std::nullopt;
    }

    bool holdsWantedFiles(const FolderEntry& folder, Reason reason) const
    {
        if (reason == Reason::Unpackable)
            return false;
        if (reason == Reason::Ignored && m_ignores.tracksFilesIn(folder.path))
            return true;
        return isWithin(m_source.entry, folder.path)
               || std::any_of(m_wanted.begin(), m_wanted.end(),
                              [&folder](const QString& path) { return isWithin(path, folder.path); });
    }

    void leaveOut(const FolderEntry& entry, Reason reason)
    {
        LeftOut item{entry.path, reason, entry.isFolder()};
        std::error_code error;
        bool hasData = false;
        if (fs::is_regular_file(entry.status)) {
            item.bytes = QFileInfo(m_root + u'/' + entry.path).size();
            hasData = hasDataSuffix(entry.name);
        } else if (item.isFolder && (reason == Reason::NotImported || reason == Reason::Unpackable)) {
            item.isLarger = true;
        } else if (item.isFolder) {
            fs::recursive_directory_iterator it(entry.location, fs::directory_options::skip_permission_denied, error);
            for (int count = 0; !error && it != fs::end(it) && count < maxMeasuredFiles; it.increment(error), ++count) {
                checkCancelled();
                std::error_code sizeError;
                const std::uintmax_t size = it->file_size(sizeError);
                item.bytes += sizeError ? 0 : qint64(size);
                hasData = hasData || hasDataSuffix(QString::fromStdString(it->path().filename().string()));
            }
            item.isLarger = it != fs::end(it);
        }
        const bool isUnasked = reason == Reason::Ignored || reason == Reason::OutsideLink;
        item.looksLikeData =
            isUnasked && item.bytes > 0 && (hasData || isInDataFolder(entry.path)) && !isInOutputFolder(entry.path);
        m_list.leftOut.append(item);
    }

    QString m_root;
    const CodeSource& m_source;
    QStringList m_wanted;
    const Cancellation& m_cancelled;
    IgnoreRules m_ignores;
    QStringList m_open; ///< The real paths of the folders being walked, outermost first.
    FileList m_list;
};

} // namespace

qint64 FileList::bytes() const
{
    qint64 total = 0;
    for (const PackedFile& file : files)
        total += file.bytes;
    return total;
}

bool FileList::hasModuleNamed(const QString& name) const
{
    const QRegularExpression module("(^|/)" + QRegularExpression::escape(name) + R"((\.pyx?$|/.*\.py$))");
    return std::any_of(files.begin(), files.end(),
                       [&module](const PackedFile& file) { return file.path.contains(module); });
}

bool FileList::contains(const QString& path) const
{
    return std::any_of(files.begin(), files.end(), [&path](const PackedFile& file) { return file.path == path; });
}

Result<FileList> listFiles(const QString& root, const CodeSource& source, const QStringList& needed,
                           const Cancellation& cancelled)
{
    try {
        return FolderWalk(root, source, needed, cancelled).run();
    } catch (const Failure& refusal) {
        return tl::make_unexpected(refusal);
    }
}

bool isWithin(QStringView path, QStringView folder)
{
    return !folder.isEmpty() && path.startsWith(folder)
           && (path.size() == folder.size() || path[folder.size()] == u'/' || folder.endsWith(u'/'));
}

QString formatBytes(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

} // namespace tw
