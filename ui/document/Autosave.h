#pragma once

#include "models/store/Draft.h"
#include "ui/Background.h"

#include <QObject>
#include <QTimer>

namespace tw {

class Document;

/// Keeps the document's unsaved changes in a draft, and removes that when they are saved or given up.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(Document& document);

    /// The job that a crash left behind, if there is one.
    std::optional<Job> recover();
    void discard();

private:
    void update();

    Document& m_document;
    Draft m_draft;
    QTimer m_timer;
    bool m_hasFailed = false;
    Background m_writer{1}; ///< A slow disk must not hold up typing, and one thread keeps the writes in order.
};

} // namespace tw
