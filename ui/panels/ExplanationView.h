#pragma once

#include "models/diagnose/Troubleshooting.h"

#include <QScrollArea>

class QVBoxLayout;

namespace tw {

/// The likely causes of a failure with their fixes, or the steps that are left when none is known.
class ExplanationView : public QScrollArea {
    Q_OBJECT

public:
    /// `fixCaption` says what the fixes apply to.
    ExplanationView(const ServiceRegistry& registry, QString fixCaption);

    /// With no `hasText`, there was no message and no log to go by.
    void showExplanation(const Explanation& explanation, bool hasText, const Job& job);

    void showWaiting(const QString& text);

signals:
    void fixChosen(const tw::Fix& fix);
    void followUpChosen(tw::FollowUpAction followUp);

private:
    void showCause(const Cause& cause, const Job& job);
    void showNextSteps(QVBoxLayout* card, const Job& job);
    void addFixes(QVBoxLayout* card, const QList<Fix>& fixes, const Job& job);
    void addReport(const QString& report);

    const ServiceRegistry& m_registry;
    QString m_fixCaption;
    QVBoxLayout* m_cards;
};

} // namespace tw
