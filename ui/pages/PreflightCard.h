#pragma once

#include "models/run/Preflight.h"

#include <QFrame>
#include <QTimer>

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
    ~PreflightCard() override;

    void start();

private:
    void startOrStop();
    void logIn();
    void forgetIfStale();
    void showState();
    QWidget* makeRowFor(const Preflight::Row& row);

    const Document& m_document;
    const GcloudSettings& m_settings;
    std::unique_ptr<Preflight> m_preflight;
    Job m_checkedJob;
    QStringList m_shown;
    QTimer m_timer;
    QLabel* m_identity;
    QPushButton* m_logIn;
    QPushButton* m_run;
    QVBoxLayout* m_rows;
};

} // namespace tw
