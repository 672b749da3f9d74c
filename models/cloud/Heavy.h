#pragma once

#include "models/job/Result.h"

#include <QFunctionPointer>

namespace tw {

/// Qt Network, OpenSSL and libarchive take longer to load than a whole check takes to run. So the code that needs
/// them, in `models/heavy`, is a library of its own, which is loaded when it is first called.

Result<QFunctionPointer> heavyFunction(const char* name);

template <typename Signature>
Result<Signature*> heavy(const char* name)
{
    return heavyFunction(name).map([](QFunctionPointer function) { return reinterpret_cast<Signature*>(function); });
}

} // namespace tw
