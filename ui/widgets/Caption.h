#pragma once

#include <QString>

namespace tw {

/// The words around a control.
struct Caption {
    QString label;
    QString help;
    QString example;
};

} // namespace tw
