#pragma once

#include <cstddef>
#include <cstdint>

namespace landfall::os {

/// Calls `access(context)`, and returns false if it was abandoned at a bus error: an access to a mapped file beyond
/// its end, for one. No destructor runs for the abandoned frames. Requires the crash handler; calls do not nest.
[[nodiscard]] bool try_memory_access(void (*access)(void* context), void* context);

template <typename Access>
[[nodiscard]] bool try_memory_access(Access access) {
  return try_memory_access([](void* context) { (*static_cast<Access*>(context))(); }, &access);
}

/// Gives the address at which a thread goes on, with its registers as they are, after a bus error at `pc`; or zero for
/// a crash. It runs in the signal handler.
using BusErrorRedirection = uintptr_t (*)(uintptr_t pc);

/// False, and it is never called, if the port cannot change a thread's pc. Requires the crash handler.
bool redirect_bus_errors(BusErrorRedirection redirection);

/// Where an atomic access to a T takes a lock, a bus error would abandon the lock for good. So this reads the elements
/// first, and is nothing on other CPUs. It cannot foresee a file that shrinks meanwhile, or a write to a full disk.
template <typename T>
T* fault_before_locking(T* elements, size_t count = 1) {
  if constexpr (sizeof(T) > sizeof(void*) && !__atomic_always_lock_free(sizeof(T), nullptr)) {
    for (size_t i = 0; i < count; i++) {
      [[maybe_unused]] const char byte = *reinterpret_cast<const volatile char*>(elements + i);
    }
  }
  return elements;
}

}  // namespace landfall::os
