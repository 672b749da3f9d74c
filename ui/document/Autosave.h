#pragma once

#include "models/base/Task.h"
#include "models/store/Draft.h"

#include <QObject>
#include <QTimer>

namespace tw {

class Document;

/// Keeps the document's unsaved changes in a draft, and removes that when they are saved or given up.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(Document& document);

    /// The file that the document's job is from; empty if it has none.
    void setOrigin(const QString& path) { m_origin = path; }
    /// The job that a crash left behind, if there is one. With `origin`, only one that was opened from that file.
    std::optional<Job> recover(const QString& origin = {});
    void discard();

private:
    void schedule();
    void update();

    Document& m_document;
    std::shared_ptr<Draft> m_draft;
    QString m_origin;
    QTimer m_timer;
    bool m_hasFailed = false;
    Task m_writing; ///< A slow disk must not hold up typing.
};

} // namespace tw
