#pragma once

#include <QWidget>

class QPlainTextEdit;
class QPushButton;
class QTabBar;

namespace tw {

class Document;
class Exporter;
class ExportHighlighter;

/// The job as it would be exported now, with the values that have errors underlined.
class ExportPreview : public QWidget {
    Q_OBJECT

public:
    ExportPreview(const Document& document, Exporter& exporter);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showExport();
    void underlineErrors(const QHash<QString, int>& lines);

    const Document& m_document;
    QTabBar* m_tabs;
    QPushButton* m_wrap;
    QPlainTextEdit* m_text;
    ExportHighlighter* m_highlighter;
};

} // namespace tw
