#pragma once

#include <QWidget>

class QAction;
class QPlainTextEdit;
class QTabBar;

namespace tw {

class Document;
class Exporter;
class ExportHighlighter;

/// The job as it would be exported now, with the values that have errors underlined.
class ExportPreview : public QWidget {
    Q_OBJECT

public:
    /// Long lines wrap while `wrap` is checked.
    ExportPreview(const Document& document, Exporter& exporter, QAction& wrap);

    int currentTab() const;
    void setCurrentTab(int index);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showExport();
    void underlineErrors(const QHash<QString, int>& lines);

    const Document& m_document;
    QTabBar* m_tabs;
    QAction& m_wrap;
    QPlainTextEdit* m_text;
    ExportHighlighter* m_highlighter;
};

} // namespace tw
