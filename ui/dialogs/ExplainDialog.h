#pragma once

#include "models/workflow/Remedies.h"

#include <QDialog>
#include <QFutureWatcher>

class QLabel;
class QPlainTextEdit;
class QVBoxLayout;

namespace tw {

class Document;

/// Explains pasted error text, and offers fixes to the job in the window.
class ExplainDialog : public QDialog {
    Q_OBJECT

public:
    ExplainDialog(Document& document, QWidget* parent);

signals:
    void imageCheckRequested();

private:
    void startExplaining();
    void showExplanation();
    void showCause(const Cause& cause);
    void showNextSteps();

    void addFixes(QVBoxLayout* card, const QList<Fix>& fixes);

    Document& m_document;
    QPlainTextEdit* m_text;
    QVBoxLayout* m_results;
    QLabel* m_status;
    QFutureWatcher<Explanation> m_watcher;
    Explanation m_explanation;
};

} // namespace tw
