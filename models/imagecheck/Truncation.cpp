#include "models/imagecheck/Truncation.h"

#include <cstdlib>

namespace tw {
namespace {

/// Reads as zero past the end; the walks below then run off it and stop.
qint64 byteAt(const QByteArray& bytes, qint64 offset)
{
    return offset < bytes.size() ? uchar(bytes[offset]) : 0;
}

qint64 numberAt(const QByteArray& bytes, qint64 offset, int size, bool bigEndian)
{
    qint64 value = 0;
    for (int i = 0; i < size; ++i)
        value = value << 8 | byteAt(bytes, offset + (bigEndian ? i : size - 1 - i));
    return value;
}

/// Segments are skipped by their lengths, because a thumbnail inside one has an end marker of its own.
bool jpegEndsEarly(const QByteArray& bytes)
{
    constexpr int endOfImage = 0xD9;
    for (qint64 at = bytes.indexOf('\xFF', 2); at >= 0 && at + 1 < bytes.size(); at = bytes.indexOf('\xFF', at)) {
        const qint64 marker = byteAt(bytes, at + 1);
        if (marker == endOfImage)
            return false;
        const bool hasLength = marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > endOfImage);
        at += hasLength ? 2 + numberAt(bytes, at + 2, 2, true) : 1;
    }
    return true;
}

bool pngEndsEarly(const QByteArray& bytes)
{
    constexpr int chunkOverhead = 12;
    for (qint64 at = 8; at + chunkOverhead <= bytes.size(); at += chunkOverhead + numberAt(bytes, at, 4, true)) {
        if (bytes.sliced(at + 4, 4) == "IEND")
            return false;
    }
    return true;
}

bool gifEndsEarly(const QByteArray& bytes)
{
    const auto paletteSize = [&bytes](qint64 flagsAt) {
        return byteAt(bytes, flagsAt) & 0x80 ? 3 << ((byteAt(bytes, flagsAt) & 7) + 1) : 0;
    };
    for (qint64 at = 13 + paletteSize(10); at < bytes.size(); ++at) {
        const bool isFrame = bytes[at] == ',';
        if (!isFrame && bytes[at] != '!')
            return false; // Not cut short, but wrong: that is for the decoder to say.
        at += isFrame ? 11 + paletteSize(at + 9) : 2;
        while (byteAt(bytes, at) > 0)
            at += 1 + byteAt(bytes, at);
        if (isFrame)
            return at > bytes.size();
    }
    return true;
}

bool bmpEndsEarly(const QByteArray& bytes)
{
    const auto field = [&bytes](qint64 offset, int size) { return numberAt(bytes, offset, size, false); };
    const bool isOldHeader = field(14, 4) == 12;
    const qint64 start = field(10, 4);
    const qint64 compression = isOldHeader ? 0 : field(30, 4);
    if (bytes.size() < 26 || compression == 1 || compression == 2)
        return bytes.size() < std::max<qint64>(26, start + field(34, 4));
    const qint64 width = field(18, isOldHeader ? 2 : 4);
    const qint64 height = isOldHeader ? field(20, 2) : std::abs(qint64(qint32(field(22, 4))));
    const qint64 rowBytes = (width * field(isOldHeader ? 24 : 28, 2) + 31) / 32 * 4;
    return double(bytes.size()) < double(start) + double(rowBytes) * double(height);
}

} // namespace

bool isTruncated(const QByteArray& bytes, const QByteArray& format)
{
    return format == "jpeg"  ? jpegEndsEarly(bytes)
           : format == "png" ? pngEndsEarly(bytes)
           : format == "gif" ? gifEndsEarly(bytes)
           : format == "bmp" ? bmpEndsEarly(bytes)
                             : format == "webp" && bytes.size() < 8 + numberAt(bytes, 4, 4, false);
}

} // namespace tw
