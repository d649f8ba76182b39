#pragma once

#include <array>
#include <bit>

#include "share/port/os_threads.hpp"
#include "zero/port/fenced_accesses.hpp"

namespace landfall {

/// Adds 64-bit accesses to a CPU that has no atomic ones. Every access to a location, plain loads and stores included,
/// goes through one of a table of sequence locks, so nothing tears. Readers write nothing, unlike with libatomic.
template <typename Narrow, typename Barriers>
struct WithLockedDoublewords : Narrow {
  template <typename U>
  LANDFALL_ALWAYS_INLINE static U load(const U* source) {
    if constexpr (sizeof(U) == sizeof(uint64_t)) {
      return read_consistently(source);
    } else {
      return Narrow::load(source);
    }
  }

  template <typename U>
  LANDFALL_ALWAYS_INLINE static void store(U* target, U value) {
    if constexpr (sizeof(U) == sizeof(uint64_t)) {
      locked_update<AtomicUpdate::Exchange>(target, value);
    } else {
      Narrow::store(target, value);
    }
  }

  /// Taking the lock is a full fence, so only the barrier after the operation is left to add.
  template <AtomicUpdate kUpdate, MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U update(U* target, U operand) {
    if constexpr (sizeof(U) == sizeof(uint64_t)) {
      const U old_value = locked_update<kUpdate>(target, operand);
      OrderScope<kOrder, Barriers>::leave();
      return old_value;
    } else {
      return Narrow::template update<kUpdate, kOrder>(target, operand);
    }
  }

  template <MemoryOrder kOrder, typename U>
  LANDFALL_ALWAYS_INLINE static U cmpxchg(U* target, U expected, U desired) {
    if constexpr (sizeof(U) == sizeof(uint64_t)) {
      const U old_value = locked_cmpxchg(target, expected, desired);
      OrderScope<kOrder, Barriers>::leave();
      return old_value;
    } else {
      return Narrow::template cmpxchg<kOrder>(target, expected, desired);
    }
  }

 private:
  using Halves = std::array<uint32_t, 2>;

  /// The count is odd while a writer holds the lock. Each has a cache line to itself.
  struct alignas(64) Sequence {
    uint32_t count;
  };

  class WriteLock {
   public:
    explicit WriteLock(const uint64_t* location) : sequence_(sequence_for(location)) {
      do {
        count_ = await_even(sequence_);
      } while (Narrow::template cmpxchg<MemoryOrder::Conservative>(sequence_, count_, count_ + 1) != count_);
    }

    ~WriteLock() {
      Barriers::release();
      Narrow::store(sequence_, count_ + 2);
    }

    WriteLock(const WriteLock&) = delete;
    WriteLock& operator=(const WriteLock&) = delete;

   private:
    uint32_t* sequence_;
    uint32_t count_;
  };

  static uint32_t* sequence_for(const uint64_t* location) {
    static constinit std::array<Sequence, 256> table{};
    return &table[reinterpret_cast<uintptr_t>(location) / sizeof(uint64_t) % table.size()].count;
  }

  /// A writer holds the lock for a few instructions, so a longer wait means that it is not running.
  static uint32_t await_even(const uint32_t* sequence) {
    constexpr unsigned kSpins = 64;
    for (unsigned attempt = 1;; attempt++) {
      const uint32_t count = Narrow::load(sequence);
      if (count % 2 == 0) {
        return count;
      }
      if (attempt % kSpins == 0) {
        os::yield();
      }
    }
  }

  static uint64_t read_halves(const uint64_t* source) {
    const auto* const halves = reinterpret_cast<const uint32_t*>(source);
    return std::bit_cast<uint64_t>(Halves{Narrow::load(halves), Narrow::load(halves + 1)});
  }

  static void write_halves(uint64_t* target, uint64_t value) {
    const auto halves = std::bit_cast<Halves>(value);
    Narrow::store(reinterpret_cast<uint32_t*>(target), halves[0]);
    Narrow::store(reinterpret_cast<uint32_t*>(target) + 1, halves[1]);
  }

  [[gnu::noinline]] static uint64_t read_consistently(const uint64_t* source) {
    const uint32_t* const sequence = sequence_for(source);
    while (true) {
      const uint32_t count = await_even(sequence);
      Barriers::loadload();
      const uint64_t value = read_halves(source);
      Barriers::loadload();
      if (Narrow::load(sequence) == count) {
        return value;
      }
    }
  }

  template <AtomicUpdate kUpdate>
  [[gnu::noinline]] static uint64_t locked_update(uint64_t* target, uint64_t operand) {
    const WriteLock lock(target);
    const uint64_t old_value = read_halves(target);
    write_halves(target, updated_value<kUpdate>(old_value, operand));
    return old_value;
  }

  [[gnu::noinline]] static uint64_t locked_cmpxchg(uint64_t* target, uint64_t expected, uint64_t desired) {
    const WriteLock lock(target);
    const uint64_t old_value = read_halves(target);
    if (old_value == expected) {
      write_halves(target, desired);
    }
    return old_value;
  }
};

}  // namespace landfall
