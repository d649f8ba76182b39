// Repairs the addition of doubles on ARM without an FPU. The routine of libgcc loses a bit that rounding needs when it
// subtracts a number whose exponent is 33 lower and the result drops below a power of two. The linker's --wrap option
// sends the compiler's calls here.

#include <algorithm>
#include <bit>
#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker dictates these names.
extern "C" double __real___aeabi_dadd(double left, double right);

namespace {

constexpr int kFractionBits = 52;
constexpr int kSpareBits = 10;
constexpr int kFaultyDistance = 33;
constexpr int kInfiniteExponent = 0x7ff;
constexpr uint64_t kSign = uint64_t{1} << 63;
constexpr uint64_t kLeadingOne = uint64_t{1} << kFractionBits;

// Subnormal numbers have the exponent of the smallest normal ones.
int exponent_of(uint64_t magnitude) {
  return std::max(static_cast<int>(magnitude >> kFractionBits), 1);
}

uint64_t significand_of(uint64_t magnitude) {
  return magnitude < kLeadingOne ? magnitude : (magnitude % kLeadingOne) | kLeadingOne;
}

// The difference of two magnitudes whose exponents lie kFaultyDistance apart, rounded to nearest even.
uint64_t subtract_distant(uint64_t larger, uint64_t smaller) {
  constexpr uint64_t kScale = uint64_t{1} << (kFaultyDistance - kSpareBits);
  const uint64_t sticky = significand_of(smaller) % kScale != 0 ? 1 : 0;
  uint64_t difference = (significand_of(larger) << kSpareBits) - ((significand_of(smaller) / kScale) | sticky);
  uint64_t exponent = exponent_of(larger);
  if (difference < kLeadingOne << kSpareBits) {
    difference <<= 1;
    exponent--;
  }
  const uint64_t odd = (difference >> kSpareBits) & 1;
  const uint64_t rounded = (difference + (uint64_t{1} << (kSpareBits - 1)) - 1 + odd) >> kSpareBits;
  // A significand that rounding has doubled carries into the exponent.
  return (exponent << kFractionBits) + rounded - kLeadingOne;
}

}  // namespace

extern "C" double __wrap___aeabi_dadd(double left, double right) {
  const auto left_bits = std::bit_cast<uint64_t>(left);
  const auto right_bits = std::bit_cast<uint64_t>(right);
  const auto [smaller, larger] = std::minmax({left_bits & ~kSign, right_bits & ~kSign});
  if (((left_bits ^ right_bits) & kSign) == 0 || exponent_of(larger) - exponent_of(smaller) != kFaultyDistance ||
      exponent_of(larger) == kInfiniteExponent) {
    return __real___aeabi_dadd(left, right);
  }
  const uint64_t sign = (larger == (left_bits & ~kSign) ? left_bits : right_bits) & kSign;
  return std::bit_cast<double>(sign | subtract_distant(larger, smaller));
}

extern "C" double __wrap___aeabi_dsub(double left, double right) {
  return __wrap___aeabi_dadd(left, std::bit_cast<double>(std::bit_cast<uint64_t>(right) ^ kSign));
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
