#pragma once

// The parts from which the weakly ordered ports build their atomics.

#include <bit>

#include "zero/port/generic_atomics.hpp"

namespace landfall {

/// Selects one of a port's overloads: the text of an asm statement cannot depend on a template argument.
template <auto kValue>
struct Tag {};

/// A 64-bit CPU's 32-bit load-linked extends the sign, so what it is compared with must be extended alike. A compiler
/// promises nothing about the upper bits of a narrow asm operand.
template <std::unsigned_integral U>
LANDFALL_ALWAYS_INLINE intptr_t sign_extended(U value) {
  return static_cast<std::make_signed_t<U>>(value);
}

/// Adds 8- and 16-bit read-modify-writes to a CPU whose narrowest atomic instruction takes 32 bits.
///
/// `Words::masked_cmpxchg<kOrder>(word, mask, expected, desired)` replaces the masked bits if they equal `expected`,
/// and returns their old value in place. Its load-linked loop absorbs the writes to neighbouring bytes.
template <typename Words>
struct WithSubwordUpdates : Words {
  template <AtomicUpdate kUpdate, MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U update(U* target, U operand) {
    if constexpr (sizeof(U) >= sizeof(uint32_t)) {
      return Words::template update<kUpdate, kOrder>(target, operand);
    } else if constexpr (kUpdate == AtomicUpdate::Add || kUpdate == AtomicUpdate::Exchange) {
      U expected = Words::load(target);
      while (true) {
        const U found = cmpxchg<kOrder>(target, expected, updated_value<kUpdate>(expected, operand));
        if (found == expected) {
          return found;
        }
        expected = found;
      }
    } else {
      // A bit operation is applied to the whole word, with its identity in the other lanes.
      const Lane<U> lane(target);
      const uint32_t identity = kUpdate == AtomicUpdate::And ? ~lane.mask() : 0;
      return lane.extract(Words::template update<kUpdate, kOrder>(lane.word, lane.place(operand) | identity));
    }
  }

  template <MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U cmpxchg(U* target, U expected, U desired) {
    if constexpr (sizeof(U) >= sizeof(uint32_t)) {
      return Words::template cmpxchg<kOrder>(target, expected, desired);
    } else {
      const Lane<U> lane(target);
      return lane.extract(
          Words::template masked_cmpxchg<kOrder>(lane.word, lane.mask(), lane.place(expected), lane.place(desired)));
    }
  }

 private:
  /// Where a narrow location lies in the aligned word that holds it.
  template <typename U>
  struct Lane {
    LANDFALL_ALWAYS_INLINE explicit Lane(U* target) {
      const size_t offset = reinterpret_cast<uintptr_t>(target) % sizeof(uint32_t);
      word = reinterpret_cast<uint32_t*>(reinterpret_cast<uintptr_t>(target) - offset);
      shift = 8 * (std::endian::native == std::endian::little ? offset : sizeof(uint32_t) - sizeof(U) - offset);
    }

    LANDFALL_ALWAYS_INLINE uint32_t place(U value) const { return uint32_t{value} << shift; }
    LANDFALL_ALWAYS_INLINE uint32_t mask() const { return place(static_cast<U>(~U{0})); }
    LANDFALL_ALWAYS_INLINE U extract(uint32_t bits) const { return static_cast<U>(bits >> shift); }

    uint32_t* word;
    size_t shift;
  };
};

}  // namespace landfall
