#pragma once

#include "zero/port/generic_barriers.hpp"

namespace landfall {

/// Every thread must see the accesses that a barrier names in program order. Each must also stop the compiler, even
/// where it needs no instruction: `asm volatile("..." ::: "memory")`. cpu/riscv64 is a short example.
struct CpuBarriers {
  /// True only if the CPU never reorders two stores. The engine then publishes new objects with no storestore.
  static constexpr bool kStoresAreOrdered = false;

  /// Earlier loads, before later loads.
  LANDFALL_ALWAYS_INLINE static void loadload() { GenericBarriers::loadload(); }

  /// Earlier loads, before later stores.
  LANDFALL_ALWAYS_INLINE static void loadstore() { GenericBarriers::loadstore(); }

  /// Earlier stores, before later loads.
  LANDFALL_ALWAYS_INLINE static void storeload() { GenericBarriers::storeload(); }

  /// Earlier stores, before later stores.
  LANDFALL_ALWAYS_INLINE static void storestore() { GenericBarriers::storestore(); }

  /// Earlier loads, before all later accesses.
  LANDFALL_ALWAYS_INLINE static void acquire() { GenericBarriers::acquire(); }

  /// All earlier accesses, and the stores of others that this thread has seen, before later stores.
  LANDFALL_ALWAYS_INLINE static void release() { GenericBarriers::release(); }

  /// All earlier accesses, before all later ones. All threads agree on one order of the fences.
  LANDFALL_ALWAYS_INLINE static void fence() { GenericBarriers::fence(); }

  /// The body of a busy wait. It orders nothing, but stops the compiler.
  LANDFALL_ALWAYS_INLINE static void spin_pause() { GenericBarriers::spin_pause(); }
};

}  // namespace landfall
