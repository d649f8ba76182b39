// Inline assembly must declare each register that it changes. These tests keep every register busy across a primitive.
#include <array>

#include "tests/port/implementations.hpp"

namespace landfall {
namespace {

/// More values of each kind than a CPU has registers for it.
constexpr size_t kLiveValues = 33;

struct Values {
  std::array<volatile uintptr_t, kLiveValues> integers;
  std::array<volatile double, kLiveValues> doubles;
};

Values before;
Values after;

template <size_t kCount, auto kPrimitive>
LANDFALL_ALWAYS_INLINE void carry_across() {
  if constexpr (kCount == 0) {
    kPrimitive();
  } else {
    const uintptr_t integer = before.integers[kCount - 1];
    // The sum makes it a number, which the compiler would otherwise be free to move through integer registers.
    const double number = before.doubles[kCount - 1] + 1;
    before.doubles[kCount - 1] = number;
    carry_across<kCount - 1, kPrimitive>();
    after.integers[kCount - 1] = integer;
    after.doubles[kCount - 1] = number;
  }
}

template <auto kPrimitive>
[[gnu::noinline, gnu::flatten]] void carry_values() {
  carry_across<kLiveValues, kPrimitive>();
}

void expect_registers_kept(void (*carry)()) {
  for (size_t index = 0; index < kLiveValues; index++) {
    before.integers[index] = 0x5a5a5a00 + index;
    before.doubles[index] = 1000.5 + static_cast<double>(index);
  }
  carry();
  for (size_t index = 0; index < kLiveValues; index++) {
    ASSERT_TRUE(after.integers[index] == before.integers[index] && after.doubles[index] == before.doubles[index])
        << "an asm statement changes a register that is neither among its outputs nor among its clobbers";
  }
}

void run_every_barrier() {
  OrderAccess::loadload();
  OrderAccess::loadstore();
  OrderAccess::storeload();
  OrderAccess::storestore();
  OrderAccess::acquire();
  OrderAccess::release();
  OrderAccess::fence();
  OrderAccess::spin_pause();
}

TEST(BarrierClobberTest, KeepsRegisters) {
  expect_registers_kept(carry_values<run_every_barrier>);
}

template <typename T>
alignas(8) std::array<T, 128> memory;

template <typename T>
void run_every_access() {
  T* const target = memory<T>.data();
  AtomicAccess::store(target, AtomicAccess::load(target));
  AtomicAccess::release_store(target, AtomicAccess::load_acquire(target));
  AtomicAccess::store_seq_cst(target, AtomicAccess::load_seq_cst(target));
}

template <typename T>
void run_every_update() {
  T* const target = memory<T>.data();
  AtomicAccess::fetch_then_add(target, 1);
  AtomicAccess::fetch_then_and(target, 3);
  AtomicAccess::fetch_then_or(target, 4);
  AtomicAccess::fetch_then_xor(target, 5);
  AtomicAccess::xchg(target, 6);
}

/// One that succeeds, and one that fails.
template <typename T>
void run_cmpxchg() {
  T* const target = memory<T>.data();
  AtomicAccess::cmpxchg(target, *target, 7);
  AtomicAccess::cmpxchg(target, 8, 9);
}

template <typename... Widths>
void check_atomics() {
  (expect_registers_kept(carry_values<run_every_access<Widths>>), ...);
  (expect_registers_kept(carry_values<run_every_update<Widths>>), ...);
  (expect_registers_kept(carry_values<run_cmpxchg<Widths>>), ...);
}

TEST(AtomicClobberTest, KeepsRegisters) {
  check_atomics<uint8_t, uint16_t, uint32_t, uint64_t>();
}

volatile size_t copy_count = 0;

template <typename T>
void run_copies() {
  T* const start = memory<T>.data();
  CpuCopy::conjoint(start + 8, start, copy_count);
  CpuCopy::conjoint(start, start + 8, copy_count);
}

TEST(CopyClobberTest, KeepsRegisters) {
  for (const size_t count : {1, 5, 17, 100}) {
    copy_count = count;
    expect_registers_kept(carry_values<run_copies<uint16_t>>);
    expect_registers_kept(carry_values<run_copies<uint32_t>>);
    expect_registers_kept(carry_values<run_copies<uint64_t>>);
  }
}

}  // namespace
}  // namespace landfall
