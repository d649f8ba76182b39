#pragma once

#include "cpu/aarch64/atomic_instructions.hpp"
#include "cpu_order_access.hpp"

namespace landfall {

/// ARMv8.1's atomic instructions where the processor has them, and exclusive pairs elsewhere. The two can be mixed on
/// one location. The generic ordered loads and stores are already LDAR and STLR, and store_seq_cst keeps the
/// generic fence that emulation needs.
class CpuAtomics : public GenericAtomics {
 public:
  /// Called by os_cpu/ while the library loads, if the system reports the Large System Extensions.
  static void enable_lse() { lse_enabled_ = true; }

  template <AtomicUpdate kUpdate, MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U update(U* target, U operand) {
    // The instructions for And clear the bits that are set in their operand.
    const uint64_t bits = kUpdate == AtomicUpdate::And ? ~uint64_t{operand} : operand;
    if constexpr (kOrder != MemoryOrder::Conservative) {
      using Instructions = AtomicInstructions<U, kOrder>;
      return has_lse() ? Instructions::lse(Tag<kUpdate>{}, target, bits)
                       : Instructions::exclusive(Tag<kUpdate>{}, target, bits);
    } else {
      if (has_lse()) {
        // One instruction that both acquires and releases is ordered like a full barrier.
        return AtomicInstructions<U, MemoryOrder::AcquireRelease>::lse(Tag<kUpdate>{}, target, bits);
      }
      // A pair is not: accesses from both sides could meet between its halves. The releasing store orders the earlier
      // ones and the barrier the later ones. The load may be early, but the store succeeds only if it is still right.
      const U old = AtomicInstructions<U, MemoryOrder::Release>::exclusive(Tag<kUpdate>{}, target, bits);
      CpuBarriers::fence();
      return old;
    }
  }

  template <MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U cmpxchg(U* target, U expected, U desired) {
    if constexpr (kOrder != MemoryOrder::Conservative) {
      using Instructions = AtomicInstructions<U, kOrder>;
      return has_lse() ? Instructions::lse_cmpxchg(target, expected, desired)
                       : Instructions::exclusive_cmpxchg(target, expected, desired);
    } else {
      if (has_lse()) {
        using Instructions = AtomicInstructions<U, MemoryOrder::AcquireRelease>;
        if (Instructions::lse_cmpxchg(target, expected, desired) == expected) [[likely]] {
          return expected;
        }
        // A CASAL that fails releases nothing, so a failure counts only when it comes after a barrier.
        CpuBarriers::fence();
        return Instructions::lse_cmpxchg(target, expected, desired);
      }
      const OrderScope<kOrder, CpuBarriers> fences;
      return AtomicInstructions<U, MemoryOrder::Relaxed>::exclusive_cmpxchg(target, expected, desired);
    }
  }

  LANDFALL_ALWAYS_INLINE static bool has_lse() {
#ifdef __ARM_FEATURE_ATOMICS
    return true;
#else
    return __builtin_expect(lse_enabled_, true);
#endif
  }

 private:
  static inline bool lse_enabled_ = false;
};

}  // namespace landfall
