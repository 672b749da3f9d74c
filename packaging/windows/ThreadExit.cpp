#include <cxxabi.h>

namespace {

/// When a thread ends, MinGW frees its thread_local objects and runs their destructors in whichever order those two
/// steps were first needed. Freeing comes first by default, and then Qt crashes (GCC bug 80816). Registering a
/// destructor before anything uses a thread_local puts them in the right order.
[[gnu::constructor(101)]] void destroyThreadLocalsBeforeFreeingThem()
{
    abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
}

} // namespace
