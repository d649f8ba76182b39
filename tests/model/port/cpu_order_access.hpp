#pragma once

#include "tests/model/checker/operations.hpp"

namespace landfall {

struct CpuBarriers {
  static constexpr bool kStoresAreOrdered = false;

  LANDFALL_ALWAYS_INLINE static void loadload() { model::barrier(model::Operation::LoadLoad); }
  LANDFALL_ALWAYS_INLINE static void loadstore() { model::barrier(model::Operation::LoadStore); }
  LANDFALL_ALWAYS_INLINE static void storeload() { model::barrier(model::Operation::Fence); }
  LANDFALL_ALWAYS_INLINE static void storestore() { model::barrier(model::Operation::StoreStore); }
  LANDFALL_ALWAYS_INLINE static void acquire() { model::barrier(model::Operation::Acquire); }
  LANDFALL_ALWAYS_INLINE static void release() { model::barrier(model::Operation::Release); }
  LANDFALL_ALWAYS_INLINE static void fence() { model::barrier(model::Operation::Fence); }
  LANDFALL_ALWAYS_INLINE static void spin_pause() { model::spin_pause(); }
};

}  // namespace landfall
