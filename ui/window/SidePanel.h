#pragma once

#include <QFrame>

class QAction;
class QLabel;
class QListWidget;

namespace tw {

class ClusterView;
class Document;
class Exporter;
class ExportPreview;

/// What is always in view: the cluster, its totals and cost, the problems, and the export.
class SidePanel : public QFrame {
    Q_OBJECT

public:
    SidePanel(Document& document, Exporter& exporter, QAction& wrapExport);

    ExportPreview& preview() const { return *m_preview; }

private:
    void showTotals();
    void showTotal(qsizetype index, const QString& value, const QString& caption);
    void showProblems();

    Document& m_document;
    ClusterView* m_cluster;
    ExportPreview* m_preview = nullptr;
    QLayout* m_totals;
    QLabel* m_basis;
    QLabel* m_problemsHeading;
    QListWidget* m_problems;
};

} // namespace tw
