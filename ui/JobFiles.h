#pragma once

#include "models/workflow/Open.h"

#include <QObject>

class QWidget;

namespace tw {

class Document;
class Prompts;

/// New, Open and Save, and which file the document came from.
class JobFiles : public QObject {
    Q_OBJECT

public:
    JobFiles(Document& document, Prompts& prompts, QWidget* window);

    void startNew();
    /// Makes this the document's job, with no file. False if the user wants to keep the present one.
    bool adopt(const Job& job);
    void chooseAndOpen();
    /// Reads in the background; the document is replaced only if that succeeds.
    void open(const QString& path);
    bool save();
    bool saveAs();
    /// Asks about unsaved changes. False if the user wants to stay.
    bool mayLeave();

    /// Empty for a new job.
    QString fileName() const;

signals:
    void replaced(bool opened);
    void saved(const QString& path);

private:
    void finishOpening(const QString& path, const Result<Opened>& opened);
    bool saveTo(const QString& path);

    Document& m_document;
    Prompts& m_prompts;
    QWidget* m_window;
    QString m_path;
    bool m_isJobFile = false; ///< Save never writes over a service's own file unasked.
};

} // namespace tw
