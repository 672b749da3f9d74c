#pragma once

#include <QString>

namespace tw {

enum class ImageFault { None, Empty, Truncated, Corrupt, Misnamed, Oversized, NotChecked };

/// "truncated": as it stands in a report.
QString faultName(ImageFault fault);

struct ImageVerdict {
    ImageFault fault = ImageFault::None;
    QString detail;
};

/// Whether the name ends as an image's does.
bool hasImageName(const QString& path);

/// The verdict on a file that is too large to be worth reading.
std::optional<ImageVerdict> checkImageSize(qint64 size);

/// Decodes the whole image; of an animation, the first frame. The name only says which format is expected.
ImageVerdict checkImage(const QString& name, const QByteArray& bytes);
ImageVerdict checkImageFile(const QString& path);

} // namespace tw
