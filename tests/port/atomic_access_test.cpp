#include <array>
#include <limits>
#include <vector>

#include "tests/port/implementations.hpp"
#include "tests/port/racing.hpp"

namespace landfall {
namespace {

constexpr std::array kOrders = {MemoryOrder::Relaxed, MemoryOrder::Acquire, MemoryOrder::Release,
                                MemoryOrder::AcquireRelease, MemoryOrder::Conservative};

/// Signed types, since negative values are what a wrong sign extension gets wrong.
template <typename Case>
class AtomicAccessTest : public testing::Test {
 protected:
  using Atomic = typename Case::Atomic;
  using T = typename Case::Value;

  /// Every lane of two doublewords.
  struct alignas(8) Lanes : std::array<T, 16 / sizeof(T)> {};

  /// One operation, beside what it must do. Both take the operand last; an operation returns the old value.
  struct Operation {
    const char* name;
    T (*run)(T* target, T operand, MemoryOrder order);
    T (*model)(T old_value, T operand);
  };

  static T wrapping_add(T left, T right) { return static_cast<T>(static_cast<uint64_t>(left) + right); }
  static T replace(T /*old_value*/, T operand) { return operand; }

  static constexpr T kMin = std::numeric_limits<T>::min();
  static constexpr T kMax = std::numeric_limits<T>::max();
  static constexpr std::array<T, 8> kValues = {0,
                                               1,
                                               -1,
                                               kMin,
                                               kMax,
                                               static_cast<T>(0xffffffff),
                                               static_cast<T>(0x100000000),
                                               static_cast<T>(0x8123456789abcdef)};

  /// Tries every lane, pair of edge values and order, between neighbours of zeros and of ones.
  static void check(const Operation& operation) {
    constexpr size_t kLanes = sizeof(Lanes) / sizeof(T);
    for (size_t variant = 0; variant < 2 * kLanes * kOrders.size(); variant++) {
      const size_t lane = variant / 2 % kLanes;
      const MemoryOrder order = kOrders[variant / 2 / kLanes];
      for (const T old_value : kValues) {
        for (const T operand : kValues) {
          Lanes actual;
          actual.fill(variant % 2 == 0 ? 0 : -1);
          actual[lane] = old_value;
          Lanes expected = actual;
          expected[lane] = operation.model(old_value, operand);
          const T returned = operation.run(&actual[lane], operand, order);
          ASSERT_TRUE(returned == old_value && actual == expected)
              << operation.name << " of " << +old_value << " with " << +operand << " in lane " << lane << ", order "
              << static_cast<int>(order) << ", returned " << +returned << " and left " << +actual[lane];
        }
      }
    }
  }

  [[gnu::noinline]] static T cmpxchg(T* target, T expected, T desired, MemoryOrder order) {
    return Atomic::cmpxchg(target, expected, desired, order);
  }

  static void increment_by_cmpxchg(T* target) {
    T seen = Atomic::load(target);
    for (T expected = ~seen; seen != expected;) {
      expected = seen;
      seen = cmpxchg(target, expected, wrapping_add(expected, 1), MemoryOrder::Relaxed);
    }
  }
};

using Cases = testing::Types<AtWidth<PortImplementation, int8_t>, AtWidth<PortImplementation, int16_t>,
                             AtWidth<PortImplementation, int32_t>, AtWidth<PortImplementation, int64_t>,
                             AtWidth<GenericImplementation, int8_t>, AtWidth<GenericImplementation, int16_t>,
                             AtWidth<GenericImplementation, int32_t>, AtWidth<GenericImplementation, int64_t>,
                             AtWidth<LockedImplementation, int64_t>>;
TYPED_TEST_SUITE(AtomicAccessTest, Cases, ImplementationName);

TYPED_TEST(AtomicAccessTest, LoadsAndStoresTouchOneLane) {
  using Atomic = typename TestFixture::Atomic;
  using T = typename TestFixture::T;
  this->check({"load, store",
               [](T* target, T operand, MemoryOrder) {
                 const T old_value = Atomic::load(target);
                 Atomic::store(target, operand);
                 return old_value;
               },
               this->replace});
  this->check({"load_acquire, release_store",
               [](T* target, T operand, MemoryOrder) {
                 const T old_value = Atomic::load_acquire(target);
                 Atomic::release_store(target, operand);
                 return old_value;
               },
               this->replace});
  this->check({"load_seq_cst, store_seq_cst",
               [](T* target, T operand, MemoryOrder) {
                 const T old_value = Atomic::load_seq_cst(target);
                 Atomic::store_seq_cst(target, operand);
                 return old_value;
               },
               this->replace});
}

TYPED_TEST(AtomicAccessTest, UpdatesReturnTheOldValueAndTouchOneLane) {
  using Atomic = typename TestFixture::Atomic;
  using T = typename TestFixture::T;
  this->check({"add", &Atomic::template fetch_then_add<T>, this->wrapping_add});
  this->check({"and", &Atomic::template fetch_then_and<T>, [](T left, T right) -> T { return left & right; }});
  this->check({"or", &Atomic::template fetch_then_or<T>, [](T left, T right) -> T { return left | right; }});
  this->check({"xor", &Atomic::template fetch_then_xor<T>, [](T left, T right) -> T { return left ^ right; }});
  this->check({"xchg", &Atomic::template xchg<T>, this->replace});
}

TYPED_TEST(AtomicAccessTest, CmpxchgStoresOnlyOnAMatch) {
  using T = typename TestFixture::T;
  this->check(
      {"matching cmpxchg",
       [](T* target, T operand, MemoryOrder order) { return TestFixture::cmpxchg(target, *target, operand, order); },
       this->replace});
  this->check(
      {"cmpxchg",
       [](T* target, T operand, MemoryOrder order) { return TestFixture::cmpxchg(target, operand, -77, order); },
       [](T old_value, T operand) -> T { return old_value == operand ? -77 : old_value; }});
}

/// The other tests use signed values. An unsigned one shows a register whose upper bits the compiler wrongly trusts.
TYPED_TEST(AtomicAccessTest, UnsignedResultsAreExtendedWithZeros) {
  using Atomic = typename TestFixture::Atomic;
  using U = std::make_unsigned_t<typename TestFixture::T>;
  constexpr U kOnes = std::numeric_limits<U>::max();
  alignas(8) static U target;
  target = kOnes;
  const std::array<volatile uint64_t, 8> results = {
      Atomic::load(&target),          Atomic::load_acquire(&target),      Atomic::load_seq_cst(&target),
      Atomic::xchg(&target, kOnes),   Atomic::fetch_then_add(&target, 0), Atomic::fetch_then_or(&target, 1),
      Atomic::cmpxchg(&target, 0, 1), Atomic::cmpxchg(&target, kOnes, 0)};
  for (size_t index = 0; index < results.size(); index++) {
    ASSERT_EQ(uint64_t{results[index]}, kOnes) << "in result " << index;
  }
}

TYPED_TEST(AtomicAccessTest, RacingUpdatesAreNotLost) {
  using T = typename TestFixture::T;
  constexpr int kRounds = 20'001;
  alignas(8) T counter = 0;
  run_together(3, [&](int /*index*/) {
    for (int round = 0; round < kRounds; round++) {
      TestFixture::Atomic::fetch_then_add(&counter, 2);
      TestFixture::increment_by_cmpxchg(&counter);
    }
  });
  EXPECT_EQ(counter, static_cast<T>(3 * 3 * kRounds));
}

TYPED_TEST(AtomicAccessTest, CmpxchgIgnoresAndPreservesRacingNeighbours) {
  using Atomic = typename TestFixture::Atomic;
  using T = typename TestFixture::T;
  constexpr int kRounds = 50'000;
  typename TestFixture::Lanes lanes{};
  std::array<int, 2> faults{};
  run_together(2, [&](int index) {
    T* const own = &lanes[index];
    for (int round = 0; round < kRounds; round++) {
      const auto expected = static_cast<T>(-round);
      const auto next = static_cast<T>(-round - 1);
      if (index == 0) {
        faults[index] += TestFixture::cmpxchg(own, expected, next, MemoryOrder::Conservative) != expected;
      } else {
        faults[index] += Atomic::load(own) != expected;
        Atomic::store(own, next);
      }
    }
  });
  EXPECT_EQ(faults[0] + faults[1], 0);
  EXPECT_EQ(lanes[0], static_cast<T>(-kRounds));
}

TYPED_TEST(AtomicAccessTest, NothingTears) {
  using Atomic = typename TestFixture::Atomic;
  using T = typename TestFixture::T;
  alignas(8) T shared = 0;
  uint8_t byte = 0;
  int torn = 0;
  race_reader_with_writer(
      [&] {
        Atomic::store(&shared, repeated<T>(++byte));
        Atomic::release_store(&shared, repeated<T>(++byte));
        Atomic::store_seq_cst(&shared, repeated<T>(++byte));
        Atomic::xchg(&shared, repeated<T>(++byte));
        Atomic::fetch_then_xor(&shared, repeated<T>(byte));
      },
      [&] {
        const T seen = Atomic::load(&shared);
        torn += !is_whole(seen) || !is_whole(Atomic::load_acquire(&shared)) || !is_whole(Atomic::load_seq_cst(&shared));
        return static_cast<uint64_t>(seen);
      });
  EXPECT_EQ(torn, 0);
}

TEST(AtomicAccessTypes, AddMovesPointersByElements) {
  std::array<int64_t, 4> elements{};
  int64_t* cursor = elements.data();
  EXPECT_EQ(AtomicAccess::add(&cursor, 3), &elements[3]);
  EXPECT_EQ(AtomicAccess::fetch_then_add(&cursor, -2), &elements[3]);
  EXPECT_EQ(cursor, &elements[1]);
  EXPECT_EQ(AtomicAccess::xchg(&cursor, nullptr), &elements[1]);
}

TEST(AtomicAccessTypes, TakesBoolsEnumsStructsAndFloatingPoint) {
  bool flag = false;
  EXPECT_FALSE(AtomicAccess::xchg(&flag, true));
  EXPECT_TRUE(AtomicAccess::load(&flag));

  enum class Colour : uint16_t { Red, Green };
  Colour colour = Colour::Red;
  AtomicAccess::release_store_fence(&colour, Colour::Green);
  EXPECT_EQ(colour, Colour::Green);

  struct Reference {
    uint32_t bits;
  } reference{7};
  EXPECT_EQ(AtomicAccess::cmpxchg(&reference, {7}, {0x80000001}).bits, 7U);
  EXPECT_EQ(reference.bits, 0x80000001U);

  alignas(8) double number = -0.0;
  AtomicAccess::cmpxchg(&number, 0.0, 1.0);
  EXPECT_EQ(number, 0.0) << "values are compared by their bits";
  AtomicAccess::cmpxchg(&number, -0.0, 1.0);
  EXPECT_EQ(number, 1.0);
}

}  // namespace
}  // namespace landfall
