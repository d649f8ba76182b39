#pragma once

#include "share/port/primitives.hpp"

namespace landfall {

/// Barriers from the compiler's fences, which are right on any CPU that the compiler knows.
struct GenericBarriers {
  static constexpr bool kStoresAreOrdered = false;

  LANDFALL_ALWAYS_INLINE static void loadload() { acquire(); }
  LANDFALL_ALWAYS_INLINE static void loadstore() { acquire(); }
  LANDFALL_ALWAYS_INLINE static void storeload() { fence(); }
  LANDFALL_ALWAYS_INLINE static void storestore() { release(); }
  LANDFALL_ALWAYS_INLINE static void acquire() { __atomic_thread_fence(__ATOMIC_ACQUIRE); }
  LANDFALL_ALWAYS_INLINE static void fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
  LANDFALL_ALWAYS_INLINE static void spin_pause() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

  /// Clang moves loads across a fence that only releases. A signal fence beside it would stop that, but on PowerPC,
  /// MIPS and ARMv5 Clang makes that a full barrier.
  LANDFALL_ALWAYS_INLINE static void release() { __atomic_thread_fence(__ATOMIC_ACQ_REL); }
};

}  // namespace landfall
