#pragma once

#include <QString>

#include <tl/expected.hpp>

namespace tw {

struct Failure {
    QString message;
    int line = 0;             ///< 1-based; 0 where there is none.
    bool isOverLimit = false; ///< The input is too large, so no other reader should try it.
};

template <typename T>
using Result = tl::expected<T, Failure>;

inline tl::unexpected<Failure> failure(const QString& message, int line = 0)
{
    return tl::make_unexpected(Failure{message, line});
}

} // namespace tw
