#pragma once

#include <QPushButton>

namespace tw {

/// A fix's title says all that it changes, so it wraps instead of being cut short.
class FixButton : public QPushButton {
public:
    FixButton(const QString& title, int position);

    QSize sizeHint() const override;
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace tw
