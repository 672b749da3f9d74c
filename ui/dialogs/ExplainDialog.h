#pragma once

#include "models/base/Task.h"
#include "models/diagnose/Troubleshooting.h"

#include <QDialog>

class QPlainTextEdit;

namespace tw {

class Document;
class ExplanationView;

/// Explains pasted error text, and offers fixes to the job in the window.
class ExplainDialog : public QDialog {
    Q_OBJECT

public:
    ExplainDialog(Document& document, QWidget* parent);

signals:
    void followUpChosen(tw::FollowUpAction followUp);

private:
    void showExplanation();

    Document& m_document;
    QPlainTextEdit* m_text;
    ExplanationView* m_view;
    Task m_explaining;
    Explanation m_explanation;
};

} // namespace tw
