#pragma once

#include <span>

#include "share/prims/vm_native.hpp"

namespace landfall {

/// jdk.internal.misc.Unsafe but for parking, and ScopedMemoryAccess.
std::span<const VmNativeClass> unsafe_natives();
/// The InternalError of an access that has met a bus error.
[[noreturn]] void throw_memory_fault();

/// jdk.internal.perf.Perf.
std::span<const VmNativeClass> perf_natives();

/// Small natives of java.lang that are too hot for a JNI transition.
std::span<const VmNativeClass> language_natives();

/// StackWalker and StackTraceElement.
std::span<const VmNativeClass> stack_walker_natives();

/// What came with virtual threads: continuations, carriers and scoped values, and the stacks of other threads.
std::span<const VmNativeClass> virtual_thread_natives();
std::span<const VmNativeClass> thread_snapshot_natives();

/// The entry points of the parts of HotSpot that Landfall does not have.
std::span<const VmNativeClass> unsupported_natives();

/// For a `registerNatives` whose natives the VM finds by itself.
inline Slot do_nothing(Slot* /*arguments*/) {
  return Slot{};
}

}  // namespace landfall
