#include "models/job/Text.h"
#include "models/workflow/Packing.h"

#include <QBuffer>
#include <QDir>
#include <QFileInfo>

#include <archive.h>
#include <archive_entry.h>

namespace tw {
namespace {

constexpr qint64 blockBytes = 1 << 16;
/// Fixed, so that the hash follows the content alone; and after 1980, which a wheel's zip format needs.
constexpr time_t archiveTime = 946'684'800;

bool holdsKey(const QFileInfo& file)
{
    QFile content(file.filePath());
    const QByteArray start = content.open(QIODevice::ReadOnly) ? content.read(4096).trimmed() : QByteArray();
    if (start.startsWith('{'))
        return start.contains("\"private_key\"") || start.contains("\"refresh_token\"")
               || start.contains("\"client_secret\"") || start.contains("\"secretKey\"");
    return start.startsWith("-----BEGIN") && start.contains("PRIVATE KEY");
}

bool isPrivate(const QFileInfo& entry)
{
    if (hasPrivateName(entry.fileName()))
        return true;
    if (entry.isDir())
        return QDir(entry.filePath()).exists("pyvenv.cfg") || QDir(entry.filePath()).exists("conda-meta")
               || (entry.fileName() == "venv" && !QDir(entry.filePath()).exists("__init__.py"));
    return !entry.isFile() || holdsKey(entry);
}

/// Throws Failure.
class Packer {
public:
    Packer(PackedCode& result, const Cancellation& cancelled)
        : m_result(result), m_cancelled(cancelled), m_archive(archive_write_new(), archive_write_free)
    {
        expect(archive_write_set_format_pax_restricted(m_archive.get()));
        expect(archive_write_add_filter_gzip(m_archive.get()));
        expect(archive_write_set_filter_option(m_archive.get(), "gzip", "timestamp", nullptr));
        expect(archive_write_open_fd(m_archive.get(), result.archive->handle()));
    }

    void addFile(const QString& path, const QString& name)
    {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            throw Failure{tr("%1 can’t be read: %2.").arg(path, file.errorString())};
        add(file, name, QFileInfo(path).isExecutable());
        ++m_result.files;
    }

    void add(QIODevice& content, const QString& name, bool executable)
    {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(entry.get(), name.toUtf8().constData());
        archive_entry_set_mode(entry.get(), AE_IFREG | (executable ? 0755 : 0644));
        archive_entry_set_mtime(entry.get(), archiveTime, 0);
        archive_entry_set_size(entry.get(), content.size());
        expect(archive_write_header(m_archive.get(), entry.get()));
        for (QByteArray block = content.read(blockBytes); !block.isEmpty(); block = content.read(blockBytes))
            expect(archive_write_data(m_archive.get(), block.constData(), block.size()));
        if (content.pos() != content.size())
            throw Failure{tr("%1 could not be read to its end.").arg(name)};
    }

    /// `above` holds the real paths of the folders being packed, outermost first.
    void addFolder(const QDir& folder, const QString& prefix, const QStringList& above)
    {
        for (const QFileInfo& entry :
             folder.entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot, QDir::Name)) {
            if (isPrivate(entry) || (entry.isSymLink() && !mayFollow(entry, above)))
                m_result.leftOut.append(QDir(m_result.path).relativeFilePath(entry.filePath()));
            else if (entry.isDir())
                addFolder(entry.filePath(), prefix + entry.fileName() + u'/',
                          above + QStringList{entry.canonicalFilePath()});
            else
                addFile(entry.filePath(), prefix + entry.fileName());
        }
    }

    void finish() { expect(archive_write_close(m_archive.get())); }

private:
    static bool mayFollow(const QFileInfo& link, const QStringList& above)
    {
        QString target = link.canonicalFilePath();
        if (!target.startsWith(above.first() + u'/') || above.contains(target))
            return false;
        for (; target != above.first(); target = QFileInfo(target).path()) {
            if (isPrivate(QFileInfo(target)))
                return false;
        }
        return true;
    }

    void expect(la_ssize_t status) const
    {
        if (m_cancelled)
            throw Failure{tr("Cancelled.")};
        if (status < ARCHIVE_WARN)
            throw Failure{tr("The code can’t be packed: %1.").arg(archive_error_string(m_archive.get()))};
    }

    PackedCode& m_result;
    const Cancellation& m_cancelled;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
};

void writeArchive(PackedCode& packed, const ArchivePlan& plan, const Cancellation& cancelled)
{
    Packer packer(packed, cancelled);
    const QString root = plan.stem + u'/';
    if (plan.layout == CodeLayout::Script) {
        packer.addFile(packed.path, root + plan.stem + ".py");
        if (!plan.requirements.isEmpty())
            packer.addFile(plan.requirements, root + "requirements.txt");
    } else {
        packer.addFolder(packed.path, root + plan.inside, {QFileInfo(packed.path).canonicalFilePath()});
    }
    if (!plan.setupScript.isEmpty()) {
        QByteArray script = (plan.setupScript.join(u'\n') + u'\n').toUtf8();
        QBuffer buffer(&script);
        buffer.open(QIODevice::ReadOnly);
        packer.add(buffer, root + "setup.py", false);
    }
    packer.finish();
}

} // namespace

Result<void> writeCodeArchive(PackedCode& packed, const ArchivePlan& plan, const Cancellation& cancelled)
{
    try {
        writeArchive(packed, plan, cancelled);
    } catch (const Failure& refusal) {
        return tl::make_unexpected(refusal);
    }
    return {};
}

} // namespace tw
