#pragma once

#include <QWidget>

class QPushButton;
class QVBoxLayout;

namespace tw {

/// A caption that shows and hides what is under it.
class Fold : public QWidget {
    Q_OBJECT

public:
    Fold(const QString& objectName, const QString& caption);

    QVBoxLayout* contents() const { return m_contents; }
    QWidget* body() const { return m_body; }
    void setCaption(const QString& caption);
    void setOpen(bool open);

private:
    QPushButton* m_toggle;
    QWidget* m_body;
    QVBoxLayout* m_contents;
};

} // namespace tw
