#include "ui/CodeHashes.h"

#include "models/workflow/LocalCode.h"
#include "models/workflow/Packing.h"

#include <QTimer>

namespace tw {

void CodeHashes::follow(const Job& job, bool again)
{
    const QStringList paths = localCodeInUse(job);
    if (std::exchange(m_paths, paths) == paths && !again)
        return;
    *m_cancelled = true;
    m_cancelled = std::make_shared<Cancellation>(false);
    m_isBusy = !paths.isEmpty();
    if (!m_isBusy)
        return;
    // Unasked, it gives up on what is too large to be code. An export packs that, with progress.
    if (!again)
        QTimer::singleShot(std::chrono::seconds(3), this, [cancelled = m_cancelled] { *cancelled = true; });
    m_background.run(
        [job, again, cancelled = m_cancelled] {
            // A path that is being typed passes through folders as large as the home folder.
            rest(std::chrono::milliseconds(again ? 0 : 400), *cancelled);
            return withCodeHashes(job, *cancelled).wizard.codeHashes;
        },
        [this, cancelled = m_cancelled](const QMap<QString, CodeDigest>& hashes) {
            if (*cancelled)
                return;
            m_hashes = hashes;
            m_isBusy = false;
            emit finished();
        });
}

Job CodeHashes::addedTo(Job job) const
{
    for (const QString& path : m_paths)
        job.wizard.codeHashes.insert(path, m_hashes.value(path, {"HASH"}));
    return job;
}

} // namespace tw
