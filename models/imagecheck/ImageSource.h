#pragma once

#include "models/base/Cancellation.h"
#include "models/base/Result.h"
#include "models/imagecheck/ImageCheck.h"
#include "models/net/ObjectStorage.h"

#include <memory>

namespace tw {

/// Where a scan's images come from.
class ImageSource {
public:
    ImageSource() = default;
    virtual ~ImageSource() = default;
    Q_DISABLE_COPY_MOVE(ImageSource)

    /// How many images there are to check. It runs beside the checks.
    virtual Result<qint64> count(const Cancellation& cancelled) = 0;
    /// A path relative to the source; empty after the last. From any thread.
    virtual QString next(const Cancellation& cancelled) = 0;
    virtual ImageVerdict check(const QString& path) = 0;
    /// What the images were chosen from, where they are only a sample. After `count`.
    virtual QString describeSample() const { return {}; }
};

/// Every image under a folder, listed as it is needed.
std::unique_ptr<ImageSource> imagesInFolder(const QString& folder);

/// A random sample of the images under a gs:// prefix.
std::unique_ptr<ImageSource> imagesInStorage(const QString& prefix, std::unique_ptr<ObjectStorage> storage);

} // namespace tw
