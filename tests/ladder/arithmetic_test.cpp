// The engine's arithmetic as the port's compiler and CPU carry it out, against the values of JLS 5.1 and 15.17.
#include "share/code/arithmetic.hpp"

#include <gtest/gtest.h>

namespace landfall::arithmetic {
namespace {

/// Keeps the compiler from working a result out by itself, and a wide register from keeping excess precision.
template <typename T>
T opaque(T value) {
  const volatile T stored = value;
  return stored;
}

template <auto kOperation, typename... Operands>
auto run(Operands... operands) {
  return opaque(kOperation(opaque(operands)...));
}

/// Tells -0.0 from 0.0, which == does not.
template <std::floating_point T>
testing::AssertionResult is_exactly(T actual, std::type_identity_t<T> expected) {
  const bool same = actual == expected && std::signbit(actual) == std::signbit(expected);
  if (same || (std::isnan(actual) && std::isnan(expected))) {
    return testing::AssertionSuccess();
  }
  std::ostringstream message;
  message << std::hexfloat << "the result is " << actual << ", not " << expected;
  return testing::AssertionFailure() << message.str();
}

template <typename T>
class IntegerArithmeticTest : public testing::Test {};

using Integers = testing::Types<int32_t, int64_t>;
TYPED_TEST_SUITE(IntegerArithmeticTest, Integers);

TYPED_TEST(IntegerArithmeticTest, OverflowWraps) {
  using T = TypeParam;
  constexpr T kMin = std::numeric_limits<T>::min();
  constexpr T kMax = std::numeric_limits<T>::max();
  EXPECT_EQ(run<add<T>>(kMax, T{1}), kMin);
  EXPECT_EQ(run<subtract<T>>(kMin, T{1}), kMax);
  EXPECT_EQ(run<multiply<T>>(kMax, kMax), 1);
  EXPECT_EQ(run<negate<T>>(kMin), kMin);
  EXPECT_EQ(run<absolute<T>>(kMin), kMin);
  EXPECT_EQ(run<divide<T>>(kMin, T{-1}), kMin);
  EXPECT_EQ(run<remainder<T>>(kMin, T{-1}), 0);
}

TYPED_TEST(IntegerArithmeticTest, DivisionRoundsTowardsZero) {
  using T = TypeParam;
  EXPECT_EQ(run<divide<T>>(T{-7}, T{2}), -3);
  EXPECT_EQ(run<remainder<T>>(T{-7}, T{2}), -1);
  EXPECT_EQ(run<remainder<T>>(T{7}, T{-2}), 1);
  EXPECT_EQ(run<divide<T>>(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()), -1);
}

TYPED_TEST(IntegerArithmeticTest, ShiftDistancesAreMasked) {
  using T = TypeParam;
  constexpr int32_t kBits = 8 * sizeof(T);
  EXPECT_EQ(run<shift_left<T>>(T{3}, kBits + 1), 6);
  EXPECT_EQ(run<shift_left<T>>(T{1}, -1), std::numeric_limits<T>::min());
  EXPECT_EQ(run<shift_right<T>>(T{-8}, kBits + 1), -4);
  EXPECT_EQ(run<shift_right_unsigned<T>>(T{-1}, -1), 1);
  EXPECT_EQ(run<shift_right_unsigned<T>>(T{-1}, kBits), -1);
  EXPECT_EQ(run<rotate_left<T>>(std::numeric_limits<T>::min(), kBits + 2), 2);
}

TYPED_TEST(IntegerArithmeticTest, BitsAreCountedAtBothEnds) {
  using T = TypeParam;
  constexpr int32_t kBits = 8 * sizeof(T);
  EXPECT_EQ(run<leading_zeros<T>>(T{0}), kBits);
  EXPECT_EQ(run<leading_zeros<T>>(T{1}), kBits - 1);
  EXPECT_EQ(run<trailing_zeros<T>>(T{0}), kBits);
  EXPECT_EQ(run<trailing_zeros<T>>(std::numeric_limits<T>::min()), kBits - 1);
  EXPECT_EQ(run<bit_count<T>>(T{-1}), kBits);
}

template <typename T>
class FloatingArithmeticTest : public testing::Test {
 protected:
  using Limits = std::numeric_limits<T>;
  static_assert(Limits::is_iec559, "Java needs the formats of IEEE 754");

  static constexpr T kNan = Limits::quiet_NaN();
  static constexpr T kInfinity = Limits::infinity();

  template <typename To>
  static void check_saturation() {
    constexpr To kMin = std::numeric_limits<To>::min();
    constexpr To kMax = std::numeric_limits<To>::max();
    constexpr auto kConvert = convert<T, To>;
    EXPECT_EQ(run<kConvert>(kNan), 0);
    EXPECT_EQ(run<kConvert>(-kNan), 0);
    EXPECT_EQ(run<kConvert>(kInfinity), kMax);
    EXPECT_EQ(run<kConvert>(-kInfinity), kMin);
    EXPECT_EQ(run<kConvert>(-static_cast<T>(kMin)), kMax);
    EXPECT_EQ(run<kConvert>(static_cast<T>(kMin)), kMin);
    EXPECT_EQ(run<kConvert>(Limits::lowest()), kMin);
    EXPECT_EQ(run<kConvert>(T{-1.75}), -1);
  }
};

using Floats = testing::Types<float, double>;
TYPED_TEST_SUITE(FloatingArithmeticTest, Floats);

TYPED_TEST(FloatingArithmeticTest, ConversionsToIntegersSaturate) {
  this->template check_saturation<int32_t>();
  this->template check_saturation<int64_t>();
}

TYPED_TEST(FloatingArithmeticTest, NanIsUnordered) {
  using T = TypeParam;
  EXPECT_EQ((run<compare<T, -1>>(this->kNan, T{0})), -1);
  EXPECT_EQ((run<compare<T, 1>>(T{0}, this->kNan)), 1);
  EXPECT_EQ((run<compare<T, 1>>(this->kNan, this->kNan)), 1);
  EXPECT_EQ((run<compare<T, 1>>(T{-0.0}, T{0})), 0);
}

TYPED_TEST(FloatingArithmeticTest, ZerosInfinitiesAndNanArise) {
  using T = TypeParam;
  EXPECT_TRUE(is_exactly(run<negate<T>>(T{0}), -0.0));
  EXPECT_TRUE(is_exactly(run<add<T>>(T{-0.0}, T{0}), 0));
  EXPECT_TRUE(is_exactly(run<subtract<T>>(T{-0.0}, T{0}), -0.0));
  EXPECT_TRUE(is_exactly(run<subtract<T>>(this->kInfinity, this->kInfinity), this->kNan));
  EXPECT_TRUE(is_exactly(run<multiply<T>>(TestFixture::Limits::max(), T{2}), this->kInfinity));
  EXPECT_TRUE(is_exactly(run<divide<T>>(T{1}, T{-0.0}), -this->kInfinity));
  EXPECT_TRUE(is_exactly(run<divide<T>>(T{0}, T{0}), this->kNan));
  EXPECT_TRUE(is_exactly(run<square_root<T>>(T{-1}), this->kNan));
  EXPECT_TRUE(is_exactly(run<square_root<T>>(T{-0.0}), -0.0));
}

TYPED_TEST(FloatingArithmeticTest, RemainderHasTheSignOfTheDividend) {
  using T = TypeParam;
  EXPECT_TRUE(is_exactly(run<remainder<T>>(T{-5.5}, T{2}), -1.5));
  EXPECT_TRUE(is_exactly(run<remainder<T>>(T{-4}, T{2}), -0.0));
  EXPECT_TRUE(is_exactly(run<remainder<T>>(T{3}, this->kInfinity), 3));
  EXPECT_TRUE(is_exactly(run<remainder<T>>(T{3}, T{0}), this->kNan));
}

TYPED_TEST(FloatingArithmeticTest, SubnormalsAreKept) {
  using T = TypeParam;
  constexpr T kTiny = TestFixture::Limits::denorm_min();
  constexpr T kSmallestNormal = TestFixture::Limits::min();
  // Compared once they are scaled up, since a CPU that flushes them also finds them equal to zero.
  constexpr T kScale = 1 / kSmallestNormal;
  const auto scaled = [](T value) { return run<multiply<T>>(value, kScale); };
  EXPECT_TRUE(is_exactly(scaled(run<divide<T>>(kSmallestNormal, T{4})), 0.25));
  EXPECT_TRUE(is_exactly(scaled(run<add<T>>(kTiny, kTiny)), 2 * TestFixture::Limits::epsilon()));
  EXPECT_TRUE(is_exactly(scaled(run<multiply<T>>(kTiny, T{1.5})), 2 * TestFixture::Limits::epsilon()));
}

TYPED_TEST(FloatingArithmeticTest, MultiplyAndAddAreNotFused) {
  using T = TypeParam;
  if (FLT_EVAL_METHOD == 2) {
    GTEST_SKIP() << "wide registers round a product only when the engine stores it";
  }
  constexpr T kEpsilon = TestFixture::Limits::epsilon();
  EXPECT_TRUE(is_exactly(add(multiply(opaque(1 + kEpsilon), opaque(1 - kEpsilon)), opaque(T{-1})), 0))
      << "the compiler must be given -ffp-contract=off";
}

/// Each exact result lies just beside a midpoint of two doubles, and a first rounding to 64 bits puts it on it.
TEST(RoundingTest, DoublesAreRoundedOnce) {
  EXPECT_TRUE(is_exactly(run<add<double>>(1.0, 0x1.0001p-53), 0x1.0000000000001p0));
  EXPECT_TRUE(is_exactly(run<subtract<double>>(1.0, 0x1.0001p-54), 0x1.fffffffffffffp-1));
  EXPECT_TRUE(is_exactly(run<multiply<double>>(0x1.0000000000001p0, 0x1.8000000000001p0), 0x1.8000000000003p0));
  EXPECT_TRUE(is_exactly(run<divide<double>>(1.0, 0x1.fffffffffffffp-1), 0x1.0000000000001p0));
  EXPECT_TRUE(is_exactly(run<square_root<double>>(0x1.fffffffffffffp1), 0x1.fffffffffffffp0));
}

// Below a power of two the result needs one more bit of the small operand, which software floating point can lose.
TEST(RoundingTest, SubtractionKeepsTheGuardBitAtEveryDistance) {
  constexpr int64_t kOne = int64_t{1} << 53;
  constexpr int64_t kSignificand = 0x1f316106f58eab;
  for (int distance = 3; distance < 54; ++distance) {
    const double small = std::ldexp(static_cast<double>(kSignificand), -52 - distance);
    // In units of the result's last place, rounded to nearest. The significand is odd, so there is no tie.
    const int64_t units = ((kSignificand >> (distance - 2)) + 1) / 2;
    const double expected = std::ldexp(static_cast<double>(kOne - units), -53);
    EXPECT_TRUE(is_exactly(run<subtract<double>>(1.0, small), expected)) << distance;
    EXPECT_TRUE(is_exactly(run<add<double>>(small, -1.0), -expected)) << distance;
  }
}

TEST(RoundingTest, NarrowingRoundsOnceToNearestEven) {
  EXPECT_TRUE(is_exactly(run<convert<int32_t, float>>(0x1000001), 0x1p24F));
  EXPECT_TRUE(is_exactly(run<convert<int64_t, float>>(int64_t{0x4000004000000001}), 0x1.000002p62F));
  EXPECT_TRUE(is_exactly(run<convert<int64_t, float>>(-int64_t{0x4000004000000001}), -0x1.000002p62F));
  EXPECT_TRUE(is_exactly(run<convert<int64_t, double>>(int64_t{0x20000000000003}), 0x1.0000000000002p53));
  EXPECT_TRUE(is_exactly(run<convert<double, float>>(0x1.000003p0), 0x1.000004p0F));
  EXPECT_TRUE(is_exactly(run<convert<double, float>>(1e300), std::numeric_limits<float>::infinity()));
}

TEST(RoundingTest, IntegersAreCutAndExtended) {
  EXPECT_EQ((run<convert<int32_t, int8_t>>(0x1ff)), -1);
  EXPECT_EQ((run<convert<int32_t, uint16_t>>(-1)), 0xffff);
  EXPECT_EQ((run<convert<int32_t, int64_t>>(-2)), -2);
  EXPECT_EQ((run<convert<int64_t, int32_t>>(int64_t{0x180000000})), std::numeric_limits<int32_t>::min());
}

}  // namespace
}  // namespace landfall::arithmetic
