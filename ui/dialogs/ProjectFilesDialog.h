#pragma once

#include "models/code/FileList.h"

#include <QDialog>
#include <QSet>

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;
class QVBoxLayout;

namespace tw {

class Document;

/// What goes into the project's archive and what is left out, largest first. Either can be moved to the other.
class ProjectFilesDialog : public QDialog {
    Q_OBJECT

public:
    ProjectFilesDialog(Document& document, QWidget* parent);

private:
    struct List {
        QLabel* heading = nullptr;
        QTreeWidget* tree = nullptr;
        QPushButton* move = nullptr;
    };

    List addList(QVBoxLayout* column, const QString& name, const QString& lastColumn, const QString& moveText);
    void showFiles();
    void showPacked(QTreeWidgetItem* parent, const QString& folder);
    void showLeftOut();
    void moveSelected(const List& list, bool included);

    Document& m_document;
    FileList m_files;
    QSet<QString> m_openFolders;
    List m_packed;
    List m_leftOut;
    QLabel* m_status;
};

} // namespace tw
