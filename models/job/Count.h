#pragma once

#include "models/job/Tree.h"

#include <optional>

namespace tw {

/// A whole number as it was written: unset, a value, or text such as `$N` or `four`.
class Count {
public:
    Count() = default;
    Count(qint64 value) : m_text(QString::number(value)) {}
    static Count fromText(const QString& text);

    bool isSet() const { return !m_text.isEmpty(); }
    const QString& text() const { return m_text; }
    /// Only for a number from 0 up that fits 32 bits, so that products of counts can't overflow a double's range.
    std::optional<qint64> value() const;
    qint64 valueOr(qint64 fallback) const { return value().value_or(fallback); }
    /// Also for a fraction, such as half a core.
    std::optional<double> amount() const;
    Tree toTree() const;

    bool operator==(const Count&) const = default;

private:
    QString m_text;
};

} // namespace tw
