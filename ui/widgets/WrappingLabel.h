#pragma once

#include <QHash>
#include <QLabel>
#include <QMargins>

namespace tw {

/// A label that measures its text once. QLabel shapes it anew for each question that a layout asks.
class WrappingLabel : public QLabel {
public:
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    int heightForWidth(int width) const override;

private:
    struct Subject {
        QString text;
        QFont font;
        QMargins margins;
        bool wraps = false;
        bool operator==(const Subject&) const = default;
    };
    void forgetIfChanged() const;
    /// The size with no line wrapped.
    QSize naturalSize() const;
    /// Whether it wraps and has no frame, so that font metrics tell its size.
    bool isPlain() const;

    mutable Subject m_measured;
    mutable QSize m_natural;
    mutable QHash<int, int> m_heights;
};

} // namespace tw
