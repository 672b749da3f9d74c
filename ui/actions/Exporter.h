#pragma once

#include "models/export/Export.h"

#include <QObject>

class QWidget;

namespace tw {

class Document;
class FileActions;
class Prompts;

/// One of the exports, as the window presents it.
struct ExportForm {
    ExportKind kind;
    QString id;
    QString tab;
    QString title;
    QString help;
    QString fileName;
};

/// For any service.
QList<ExportForm> exportForms();
/// With the name of the service's own command.
ExportForm exportForm(ExportKind kind, const Service& service);

/// Copies and saves exports, after asking where the job has errors or secrets.
class Exporter : public QObject {
    Q_OBJECT

public:
    Exporter(Document& document, FileActions& files, Prompts& prompts, QWidget* window);

    void copy(const ExportForm& form);
    void save(const ExportForm& form);

signals:
    void copied(const QString& formId);
    void reported(const QString& outcome);

private:
    bool mayExport(const ExportForm& form);
    /// The code may have changed since its archive was named, so it is packed again first. The user can cancel that.
    void afterHashingCode(const std::function<void()>& next);
    void saveNow(const ExportForm& form);

    Document& m_document;
    FileActions& m_files;
    Prompts& m_prompts;
    QWidget* m_window;
};

} // namespace tw
