#pragma once

#include "models/base/Task.h"
#include "models/run/Preflight.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace tw {

class Document;

/// Who is signed in, and what the project itself says about the job. Nothing is asked until the user clicks.
class PreflightCard : public QFrame {
    Q_OBJECT

public:
    explicit PreflightCard(const Document& document);

    void start();

private:
    void startOrStop();
    void logIn();
    void followDocument();
    void showResults(const PreflightRows& rows);
    void showState();
    QWidget* makeRowFor(const PreflightRow& row);

    const Document& m_document;
    Task m_checking;
    Task m_loggingIn;
    Job m_checkedJob;
    PreflightRows m_results;
    QStringList m_shown;
    QLabel* m_identity;
    QPushButton* m_logIn;
    QPushButton* m_run;
    QVBoxLayout* m_rows;
};

} // namespace tw
