#include "models/code/ArchiveWriter.h"

#include "models/base/Platform.h"
#include "models/base/Text.h"

#include <QFile>

#include <archive.h>
#include <archive_entry.h>
#include <openssl/evp.h>

#include <clocale>

#ifdef Q_OS_MACOS
#include <xlocale.h>
#endif

namespace tw {
namespace {

constexpr qint64 archiveBlockBytes = 1 << 16;
/// Python can't run a zip file that needs the 64-bit format.
constexpr qint64 largestZipBytes = 4'000'000'000;
/// After 1980, which the wheel that pip builds from it needs.
constexpr time_t tarTime = 946'684'800;
/// Zip keeps local time. Anything before 1980 becomes its earliest date, in every time zone.
constexpr time_t zipTime = 0;

} // namespace

/// OpenSSL's, which is several times as fast as Qt's.
class Sha256 {
public:
    Sha256() { EVP_DigestInit(m_context.get(), EVP_sha256()); }
    void add(const void* data, size_t size) { EVP_DigestUpdate(m_context.get(), data, size); }
    QString hex()
    {
        QByteArray digest(EVP_MD_size(EVP_sha256()), '\0');
        EVP_DigestFinal(m_context.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
        return digest.toHex();
    }

private:
    std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> m_context{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

#ifndef Q_OS_WIN
/// libarchive takes names to be in the locale's encoding, so this thread's is UTF-8 for the while.
class Utf8Locale {
public:
    Utf8Locale() : m_utf8(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), m_before(uselocale(m_utf8)) {}
    ~Utf8Locale()
    {
        uselocale(m_before);
        if (m_utf8)
            freelocale(m_utf8);
    }
    Q_DISABLE_COPY_MOVE(Utf8Locale)

private:
    locale_t m_utf8;
    locale_t m_before;
};
#endif

struct ArchiveWriter::State {
    Format format;
    QIODevice* output;
    const Cancellation& cancelled;
    std::function<void(qint64)> onRead;
#ifndef Q_OS_WIN
    Utf8Locale locale;
#endif
    Sha256 hash;
    qint64 bytesWritten = 0;
    bool refusesWrites = false;
    QByteArray block = QByteArray(archiveBlockBytes, '\0');
    std::unique_ptr<archive, decltype(&archive_write_free)> writer{archive_write_new(), archive_write_free};

    static la_ssize_t write(archive* writer, void* self, const void* data, size_t size)
    {
        auto& state = *static_cast<State*>(self);
        if (state.refusesWrites)
            return -1;
        state.hash.add(data, size);
        state.bytesWritten += qint64(size);
        if (!state.output || state.output->write(static_cast<const char*>(data), qint64(size)) == qint64(size))
            return la_ssize_t(size);
        archive_set_error(writer, EIO, "%s", qUtf8Printable(state.output->errorString()));
        return -1;
    }
};

ArchiveWriter::ArchiveWriter(Format format, QIODevice* output, const Cancellation& cancelled,
                             std::function<void(qint64)> onRead)
    : m_state(new State{format, output, cancelled, std::move(onRead)})
{
    archive* writer = m_state->writer.get();
    if (format == Format::Zip) {
        expect(archive_write_set_format_zip(writer));
    } else {
        expect(archive_write_set_format_pax_restricted(writer));
        expect(archive_write_add_filter_gzip(writer));
        expect(archive_write_set_filter_option(writer, "gzip", "timestamp", nullptr));
    }
    expect(archive_write_set_option(writer, nullptr, "compression-level", "3"));
    // On Windows, libarchive's tar refuses a name that the code page can't hold, so it gets UTF-8 as plain bytes.
    if (isWindows)
        expect(
            archive_write_set_format_option(writer, nullptr, "hdrcharset", format == Format::Zip ? "UTF-8" : "BINARY"));
    expect(archive_write_set_bytes_in_last_block(writer, 1));
    expect(archive_write_open(writer, m_state.get(), nullptr, State::write, nullptr));
}

ArchiveWriter::~ArchiveWriter()
{
    // Only closing frees the compressor. An unfinished tar file would first pad its last entry to its full size, which
    // may be gigabytes, so its writes are refused.
    m_state->output = nullptr;
    m_state->refusesWrites = m_state->format != Format::Zip;
    archive_write_close(m_state->writer.get());
}

void ArchiveWriter::expect(qint64 status) const
{
    if (m_state->cancelled)
        throw Failure{tw::tr("Canceled.")};
    if (status < ARCHIVE_WARN)
        throw Failure{tw::tr("The code can’t be packed: %1.").arg(archive_error_string(m_state->writer.get()))};
    if (m_state->format == Format::Zip && m_state->bytesWritten > largestZipBytes)
        throw Failure{
            tw::tr("The project is over 4 GB when packed. Put your data in a bucket and leave it out of the upload.")};
}

void ArchiveWriter::addHeader(const QString& name, int mode, qint64 size)
{
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    if (isWindows && m_state->format == Format::Zip)
        archive_entry_copy_pathname_w(entry.get(), name.toStdWString().c_str());
    else
        archive_entry_set_pathname(entry.get(), qUtf8Printable(name));
    archive_entry_set_mode(entry.get(), mode);
    archive_entry_set_mtime(entry.get(), m_state->format == Format::Zip ? zipTime : tarTime, 0);
    archive_entry_set_size(entry.get(), size);
    expect(archive_write_header(m_state->writer.get(), entry.get()));
}

void ArchiveWriter::addFile(const QString& name, const QString& path, bool isExecutable)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw Failure{tw::tr("%1 can’t be read: %2.").arg(excerpt(path), file.errorString())};
    qint64 left = file.size();
    addHeader(name, AE_IFREG | (isExecutable ? 0755 : 0644), left);
    while (left > 0) {
        const qint64 size = file.read(m_state->block.data(), std::min(left, archiveBlockBytes));
        if (size <= 0)
            throw Failure{tw::tr("%1 could not be read completely.").arg(excerpt(path))};
        expect(archive_write_data(m_state->writer.get(), m_state->block.constData(), size));
        left -= size;
        m_state->onRead(size);
    }
}

void ArchiveWriter::addBytes(const QString& name, const QByteArray& bytes, bool isExecutable)
{
    addHeader(name, AE_IFREG | (isExecutable ? 0755 : 0644), bytes.size());
    expect(archive_write_data(m_state->writer.get(), bytes.constData(), bytes.size()));
}

void ArchiveWriter::addFolder(const QString& name)
{
    addHeader(name, AE_IFDIR | 0755, 0);
}

QString ArchiveWriter::finish()
{
    expect(archive_write_close(m_state->writer.get()));
    return m_state->hash.hex();
}

Result<QString> hashOfFile(QIODevice& file, const Cancellation& cancelled)
{
    Sha256 hash;
    while (!file.atEnd()) {
        const QByteArray block = file.read(archiveBlockBytes);
        if (cancelled || block.isEmpty())
            return failure(cancelled ? tr("Canceled.") : tr("The code can’t be read: %1.").arg(file.errorString()));
        hash.add(block.constData(), block.size());
    }
    return hash.hex();
}

} // namespace tw
