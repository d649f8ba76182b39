#pragma once

#include "share/port/primitives.hpp"

namespace landfall {

/// Puts the barriers for kOrder around a relaxed read-modify-write.
template <MemoryOrder kOrder, typename Barriers>
struct OrderScope {
  LANDFALL_ALWAYS_INLINE OrderScope() {
    if constexpr (kOrder == MemoryOrder::Conservative) {
      Barriers::fence();
    } else if constexpr (releases(kOrder)) {
      Barriers::release();
    }
  }

  LANDFALL_ALWAYS_INLINE ~OrderScope() { leave(); }

  LANDFALL_ALWAYS_INLINE static void leave() {
    if constexpr (kOrder == MemoryOrder::Conservative) {
      Barriers::fence();
    } else if constexpr (acquires(kOrder)) {
      Barriers::acquire();
    }
  }
};

/// Whether a store becomes visible to all other processors at once.
enum class StoreVisibility { AllAtOnce, Unspecified };

/// Adds ordered loads and stores to the relaxed ones of Base, for a CPU that has no instructions for them. The
/// store-load barrier follows the store, since Java reads volatile fields far more often than it writes them.
template <typename Base, typename Barriers, StoreVisibility kVisibility>
struct WithFencedAccesses : Base {
  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load_acquire(const U* source) {
    const U value = Base::load(source);
    Barriers::acquire();
    return value;
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static void release_store(U* target, U value) {
    Barriers::release();
    Base::store(target, value);
  }

  /// Where two readers could see independent stores in opposite orders, only a full fence makes them agree.
  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load_seq_cst(const U* source) {
    const U value = Base::load(source);
    if constexpr (kVisibility == StoreVisibility::AllAtOnce) {
      Barriers::acquire();
    } else {
      Barriers::fence();
    }
    return value;
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static void store_seq_cst(U* target, U value) {
    release_store(target, value);
    Barriers::storeload();
  }
};

}  // namespace landfall
