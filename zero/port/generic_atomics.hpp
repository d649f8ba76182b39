#pragma once

#include "share/port/primitives.hpp"
#include "zero/port/generic_barriers.hpp"
#include "zero/port/locked_doublewords.hpp"

// Clang warns where a width needs libatomic, which is what such a CPU is meant to use here. GCC lacks the option.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Watomic-alignment"

namespace landfall {

/// Tells the compiler that a location is aligned to its size, which some 32-bit ABIs do not promise for uint64_t, and
/// that its declared type may be another.
template <typename U>
struct [[gnu::may_alias]] alignas(sizeof(U)) AtomicCell {
  U bits;
};

template <typename U>
LANDFALL_ALWAYS_INLINE AtomicCell<U>* cell_at(U* address) {
  return reinterpret_cast<AtomicCell<U>*>(address);
}

template <typename U>
LANDFALL_ALWAYS_INLINE const AtomicCell<U>* cell_at(const U* address) {
  return reinterpret_cast<const AtomicCell<U>*>(address);
}

/// ThreadSanitizer takes a volatile access for a plain one, and sees no fence. For it, every atomic access acquires or
/// releases, so it finds the races of other accesses; the orders themselves are the model checker's to test.
#ifdef LANDFALL_THREAD_SANITIZER
inline constexpr bool kIsThreadSanitized = true;
#else
inline constexpr bool kIsThreadSanitized = false;
#endif

/// Atomics from the compiler's builtins. Where a width is not lock-free, its stores go through libatomic like its
/// updates, so that they take the same lock. So do its loads, if they are wider than a word.
struct BuiltinAtomics {
  /// Whether one ordinary load or store of U is atomic, also against an update. Such an access is made volatile: the
  /// instruction is the same as the builtin's, but GCC does not forget all that it knows about other memory.
  template <typename U>
  static constexpr bool kPlainAccessIsAtomic =
      sizeof(U) <= sizeof(void*) && __atomic_always_lock_free(sizeof(U), nullptr);

  /// Whether U fits a word, yet its builtins call a library. There even a load may be a compare-and-exchange, which is
  /// slow and faults on read-only memory, so the ordered loads are made of a plain one and a barrier.
  template <typename U>
  static constexpr bool kNeedsLibrary = sizeof(U) <= sizeof(void*) && !kPlainAccessIsAtomic<U>;

  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load(const U* source) {
    // An update stores a word in one piece, even under a lock.
    if constexpr (sizeof(U) <= sizeof(void*)) {
      return plain_load(source);
    } else {
      return __atomic_load_n(&cell_at(source)->bits, __ATOMIC_RELAXED);
    }
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static void store(U* target, U value) {
    if constexpr (kPlainAccessIsAtomic<U>) {
      plain_store(target, value);
    } else {
      __atomic_store_n(&cell_at(target)->bits, value, __ATOMIC_RELAXED);
    }
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load_acquire(const U* source) {
    if constexpr (kNeedsLibrary<U>) {
      const U value = plain_load(source);
      GenericBarriers::acquire();
      return value;
    } else {
      return __atomic_load_n(&cell_at(source)->bits, __ATOMIC_ACQUIRE);
    }
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static void release_store(U* target, U value) {
    __atomic_store_n(&cell_at(target)->bits, value, __ATOMIC_RELEASE);
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load_seq_cst(const U* source) {
    if constexpr (kNeedsLibrary<U>) {
      const U value = plain_load(source);
      GenericBarriers::fence();
      return value;
    } else {
      return __atomic_load_n(&cell_at(source)->bits, __ATOMIC_SEQ_CST);
    }
  }

  /// Real hardware needs no fence here. But where the builtins are just a releasing store and an acquiring load, as on
  /// AArch64, QEMU on x86 lets the load pass the store, and Java's locks would lose wake-ups.
  template <typename U>
  LANDFALL_ALWAYS_INLINE static void store_seq_cst(U* target, U value) {
    __atomic_store_n(&cell_at(target)->bits, value, __ATOMIC_SEQ_CST);
    GenericBarriers::fence();
  }

  template <AtomicUpdate kUpdate, MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U update(U* target, U operand) {
    const FenceScope<kOrder> fences;
    return extended_anew(builtin_update<kUpdate, kBuiltinOrder<kOrder>>(target, operand));
  }

  /// For RISC-V, GCC 12 heeds only the order of a failure, which cannot be a release. So one that releases is seq_cst.
  template <MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U cmpxchg(U* target, U expected, U desired) {
    constexpr int kEitherWay =
        releases(kOrder) && kOrder != MemoryOrder::Conservative ? __ATOMIC_SEQ_CST : kBuiltinOrder<kOrder>;
    const FenceScope<kOrder> fences;
    __atomic_compare_exchange_n(&cell_at(target)->bits, &expected, desired, false, kEitherWay, kEitherWay);
    return extended_anew(expected);
  }

 protected:
  template <typename U>
  LANDFALL_ALWAYS_INLINE static U plain_load(const U* source) {
    if constexpr (kIsThreadSanitized) {
      return load_acquire(source);
    } else {
      return static_cast<const volatile AtomicCell<U>*>(cell_at(source))->bits;
    }
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static void plain_store(U* target, U value) {
    if constexpr (kIsThreadSanitized) {
      release_store(target, value);
    } else {
      static_cast<volatile AtomicCell<U>*>(cell_at(target))->bits = value;
    }
  }

  template <AtomicUpdate kUpdate, int kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U builtin_update(U* target, U operand) {
    if constexpr (kUpdate == AtomicUpdate::Add) {
      return __atomic_fetch_add(&cell_at(target)->bits, operand, kOrder);
    } else if constexpr (kUpdate == AtomicUpdate::And) {
      return __atomic_fetch_and(&cell_at(target)->bits, operand, kOrder);
    } else if constexpr (kUpdate == AtomicUpdate::Or) {
      return __atomic_fetch_or(&cell_at(target)->bits, operand, kOrder);
    } else if constexpr (kUpdate == AtomicUpdate::Xor) {
      return __atomic_fetch_xor(&cell_at(target)->bits, operand, kOrder);
    } else {
      return __atomic_exchange_n(&cell_at(target)->bits, operand, kOrder);
    }
  }

 private:
  /// On ARMv5, libgcc extends a narrow result with its sign where Clang counts on zeros. A trip through memory makes
  /// the compiler forget what it thought of the upper bits.
  template <typename U>
  LANDFALL_ALWAYS_INLINE static U extended_anew(U value) {
    if constexpr (kNeedsLibrary<U> && sizeof(U) < sizeof(int)) {
      const volatile U stored = value;
      const U reloaded = stored;
      __atomic_signal_fence(__ATOMIC_SEQ_CST);  // Shows the checks on object code that the update ends here.
      return reloaded;
    } else {
      return value;
    }
  }

  /// A seq_cst builtin is weaker than Conservative: plain accesses on either side of it may pass each other. So a
  /// Conservative update is a relaxed one between two fences.
  template <MemoryOrder kOrder>
  struct FenceScope {
    LANDFALL_ALWAYS_INLINE FenceScope() { fence_if_conservative(); }
    LANDFALL_ALWAYS_INLINE ~FenceScope() { fence_if_conservative(); }

    LANDFALL_ALWAYS_INLINE static void fence_if_conservative() {
      if constexpr (kOrder == MemoryOrder::Conservative) {
        GenericBarriers::fence();
      }
    }
  };

  template <MemoryOrder kOrder>
  static constexpr int kBuiltinOrder = kIsThreadSanitized                      ? __ATOMIC_SEQ_CST
                                       : kOrder == MemoryOrder::Acquire        ? __ATOMIC_ACQUIRE
                                       : kOrder == MemoryOrder::Release        ? __ATOMIC_RELEASE
                                       : kOrder == MemoryOrder::AcquireRelease ? __ATOMIC_ACQ_REL
                                                                               : __ATOMIC_RELAXED;
};

/// A 64-bit width that is not lock-free is not left to libatomic: on ARMv5 its load can tear, because libgcc's
/// compare-and-exchange reports a mismatch from two plain loads.
using GenericAtomics = std::conditional_t<__atomic_always_lock_free(sizeof(uint64_t), nullptr), BuiltinAtomics,
                                          WithFencedAccesses<WithLockedDoublewords<BuiltinAtomics, GenericBarriers>,
                                                             GenericBarriers, StoreVisibility::Unspecified>>;

}  // namespace landfall

#pragma GCC diagnostic pop
