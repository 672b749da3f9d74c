#pragma once

#include <QFrame>

#include <optional>

class QLabel;
class QPushButton;

namespace tw {

class Document;

/// Above every screen: the way Home and back, the demo's mark, and who is signed in.
class TopBar : public QFrame {
    Q_OBJECT

public:
    enum class Screen { Home, Wizard, Jobs };

    explicit TopBar(Document& document);

    /// With `hasJob`, the other screens offer the way back to it.
    void setScreen(Screen screen, bool hasJob);

signals:
    void homeChosen();
    void jobChosen();
    void accountChosen();

private:
    QString shortened(const QString& text) const;
    QString describeAccount() const;
    void refresh();

    Document& m_document;
    Screen m_screen = Screen::Home;
    bool m_hasJob = false;
    QPushButton* m_home;
    QLabel* m_title;
    QPushButton* m_job;
    QPushButton* m_account;
    std::optional<bool> m_isAccountReady;
};

} // namespace tw
