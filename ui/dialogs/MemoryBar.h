#pragma once

#include "models/planning/Fit.h"

#include <QWidget>

namespace tw {

/// One GPU's memory as a stacked bar against the card's size, with the parts named below it.
class MemoryBar : public QWidget {
    Q_OBJECT

public:
    explicit MemoryBar(const Fit& fit);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Fit m_fit;
};

} // namespace tw
