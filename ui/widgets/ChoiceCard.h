#pragma once

#include <QAbstractButton>

class QLabel;

namespace tw {

/// A large radio button. It shows whether it is chosen, but leaves that to the page: a click only signals.
class ChoiceCard : public QAbstractButton {
    Q_OBJECT

public:
    struct Content {
        QString title;
        QString purpose;
        QString details;
        QString price;
        QString caution;
        QString misfit;
    };

    ChoiceCard(const QString& objectName, const Content& content = {});
    void setContent(const Content& content);

protected:
    void nextCheckState() override {}
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_title;
    QLabel* m_purpose;
    QLabel* m_details;
    QLabel* m_price;
    QLabel* m_caution;
    QLabel* m_misfit;
};

} // namespace tw
