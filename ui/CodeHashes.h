#pragma once

#include "models/cloud/Http.h"
#include "models/job/Job.h"
#include "ui/Background.h"

#include <memory>

namespace tw {

/// Archives are named by their hash, and packing can take long, so the window's hashes are worked out in the
/// background.
class CodeHashes : public QObject {
    Q_OBJECT

public:
    ~CodeHashes() override { *m_cancelled = true; }

    /// Starts over if the job's local code is not what it was, or with `again`, since its files may have changed.
    void follow(const Job& job, bool again = false);
    bool isBusy() const { return m_isBusy; }
    /// The job with the latest hashes, so that exporting it packs nothing.
    Job addedTo(Job job) const;

signals:
    void finished();

private:
    QStringList m_paths;
    QMap<QString, CodeDigest> m_hashes;
    bool m_isBusy = false;
    std::shared_ptr<Cancellation> m_cancelled = std::make_shared<Cancellation>(false);
    Background m_background;
};

} // namespace tw
