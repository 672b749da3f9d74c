#pragma once

#include <QAbstractButton>

#include <array>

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
        QString incompatibility;
    };

    ChoiceCard(const QString& objectName, const Content& content = {});
    void setContent(const Content& content);

protected:
    void nextCheckState() override {}
    void paintEvent(QPaintEvent* event) override;

private:
    enum Line { Title, Purpose, Details, Caution, Misfit, Price, LineCount };

    QLabel* addLabel(Line line);

    /// A line has no label until it has text, since most cards use two or three.
    std::array<QLabel*, LineCount> m_labels{};
};

} // namespace tw
