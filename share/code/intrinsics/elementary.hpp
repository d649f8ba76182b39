#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

/// Pieces of the elementary functions.
///
/// StrictMath must give the very results of fdlibm 5.3's algorithms, and Math is defined by StrictMath. So every
/// coefficient, every threshold and the order of every rounding is fixed, and no expression may be rearranged. The
/// leaves take the ordinary ranges and leave the rest to the library.
namespace landfall::elementary {

/// A number with more than a double's precision, as a sum.
struct Wide {
  double head;
  double tail;
};

/// Sign, exponent and 20 bits of the fraction: the algorithms' thresholds are on this word alone.
inline uint32_t top_word(double value) {
  return static_cast<uint32_t>(std::bit_cast<uint64_t>(value) >> 32U);
}

inline double from_top_word(uint32_t word) {
  return std::bit_cast<double>(uint64_t{word} << 32U);
}

inline uint32_t top_magnitude(double value) {
  return top_word(value) & 0x7fffffffU;
}

/// Short enough that products of two such numbers are exact.
inline double shortened(double value) {
  return from_top_word(top_word(value));
}

inline int32_t exponent_of(double value) {
  return static_cast<int32_t>(top_magnitude(value) >> 20U) - 1023;
}

/// Of a value that fits; half way goes away from zero.
inline int32_t nearest_integer(double value) {
  return static_cast<int32_t>(value + std::copysign(0.5, value));
}

/// `value` times two to the `power`, where both it and the result are normal.
inline double scaled(double value, int32_t power) {
  return std::bit_cast<double>(std::bit_cast<uint64_t>(value) + (static_cast<uint64_t>(power) << 52U));
}

/// By Horner's rule, with the constant term first.
template <size_t kCount>
double polynomial(double at, const std::array<double, kCount>& coefficients) {
  double sum = coefficients.back();
#pragma GCC unroll 8
  for (size_t index = kCount - 1; index > 0; --index) {
    sum = coefficients[index - 1] + at * sum;
  }
  return sum;
}

}  // namespace landfall::elementary
