#include <QByteArray>

namespace {

/// When a thread ends, MinGW frees its thread_local objects and then runs their destructors (GCC bug 80816). Qt has one
/// such object outside the main thread: the stack for compiled regular expressions.
[[gnu::constructor(101)]] void interpretRegularExpressions()
{
    qputenv("QT_ENABLE_REGEXP_JIT", "0");
}

} // namespace
