#pragma once

#include "tests/model/checker/operations.hpp"

namespace landfall {

struct CpuAtomics {
  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load(const U* source) {
    return static_cast<U>(model::load(model::Operation::Load, source, sizeof(U)));
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load_acquire(const U* source) {
    return static_cast<U>(model::load(model::Operation::LoadAcquire, source, sizeof(U)));
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load_seq_cst(const U* source) {
    return static_cast<U>(model::load(model::Operation::LoadSeqCst, source, sizeof(U)));
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static void store(U* target, U value) {
    model::store(model::Operation::Store, target, sizeof(U), value);
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static void release_store(U* target, U value) {
    model::store(model::Operation::ReleaseStore, target, sizeof(U), value);
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static void store_seq_cst(U* target, U value) {
    model::store(model::Operation::StoreSeqCst, target, sizeof(U), value);
  }

  template <AtomicUpdate kUpdate, MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U update(U* target, U operand) {
    return static_cast<U>(model::update(kUpdate, kOrder, target, sizeof(U), operand));
  }

  template <MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U cmpxchg(U* target, U expected, U desired) {
    return static_cast<U>(model::cmpxchg(kOrder, target, sizeof(U), expected, desired));
  }
};

}  // namespace landfall
