#pragma once

#include <QString>

namespace tw {

/// A label or an environment variable.
struct NamedValue {
    QString name;
    QString value;
    bool operator==(const NamedValue&) const = default;
};

} // namespace tw
