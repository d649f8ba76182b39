#pragma once

#include "cpu/shared/atomic_parts.hpp"
#include "cpu_order_access.hpp"

namespace landfall {

/// U is an unsigned integer of 1, 2, 4 or 8 bytes, aligned to its size; `if constexpr (sizeof(U) == 4)` replaces one
/// width. No access is torn or changes a neighbouring byte. Where the generic code takes a lock for a width, replace
/// all of that width's primitives at once. cpu/shared has parts for ordered accesses, narrow updates and 64-bit locks.
struct CpuAtomics : GenericAtomics {
  /// One access, never merged, repeated or left out, and not ordered.
  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load(const U* source) {
    return GenericAtomics::load(source);
  }

  /// The same for a store.
  template <typename U>
  LANDFALL_ALWAYS_INLINE static void store(U* target, U value) {
    GenericAtomics::store(target, value);
  }

  /// A load that precedes every later access.
  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load_acquire(const U* source) {
    return GenericAtomics::load_acquire(source);
  }

  /// A store that follows every earlier access.
  template <typename U>
  LANDFALL_ALWAYS_INLINE static void release_store(U* target, U value) {
    GenericAtomics::release_store(target, value);
  }

  /// Java's volatile read. It acquires, and all threads agree on one order of the seq_cst and Conservative accesses.
  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load_seq_cst(const U* source) {
    return GenericAtomics::load_seq_cst(source);
  }

  /// Java's volatile write. It releases, and precedes a later load_seq_cst.
  template <typename U>
  LANDFALL_ALWAYS_INLINE static void store_seq_cst(U* target, U value) {
    GenericAtomics::store_seq_cst(target, value);
  }

  /// Stores `updated_value<kUpdate>(old, operand)` and returns the old value, indivisibly. Acquire orders the load
  /// before all that follows, Release the store after all that precedes, and Conservative is as if between two fences.
  /// `OrderScope<kOrder, CpuBarriers>` puts those barriers around a relaxed update.
  template <AtomicUpdate kUpdate, MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U update(U* target, U operand) {
    return GenericAtomics::update<kUpdate, kOrder>(target, operand);
  }

  /// Stores `desired` if the target holds `expected`, and returns the old value. It never fails spuriously, and when
  /// it fails it still acquires, or is still between two fences. Extend `expected` as the load extends its result.
  template <MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U cmpxchg(U* target, U expected, U desired) {
    return GenericAtomics::cmpxchg<kOrder>(target, expected, desired);
  }
};

}  // namespace landfall
