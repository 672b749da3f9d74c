#pragma once

#include <QPushButton>

namespace tw {

/// A fix's title says all that it changes, so it wraps instead of being cut short.
class FixButton : public QPushButton {
    Q_OBJECT

public:
    FixButton(const QString& title, int position);
    /// What it does to the price, shown after the title.
    void setEffect(const QString& effect);

    QSize sizeHint() const override;
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString caption() const;
};

} // namespace tw
