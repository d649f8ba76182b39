#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

/// Between IEEE 754's binary16 and binary32, as bits. A half is the low 16 bits of an int, and is given sign-extended.
namespace landfall::half_floats {

inline constexpr uint32_t kHalfSign = 0x8000;
inline constexpr uint32_t kHalfInfinity = 0x7c00;
inline constexpr uint32_t kHalfQuietBit = 0x200;
inline constexpr uint32_t kFloatInfinity = 0x7f800000;
inline constexpr uint32_t kHalfFractionBits = 10;
inline constexpr uint32_t kFloatFractionBits = 23;
inline constexpr uint32_t kDroppedBits = kFloatFractionBits - kHalfFractionBits;
inline constexpr uint32_t kBiasDifference = 127 - 15;

constexpr bool is_nan(int32_t half) {
  return (half & (kHalfSign - 1)) > kHalfInfinity;
}

inline int32_t to_float_bits(int32_t half) {
  const uint32_t magnitude = half & (kHalfSign - 1);
  uint32_t bits = (magnitude << kDroppedBits) + (kBiasDifference << kFloatFractionBits);
  if (magnitude >= kHalfInfinity) {
    bits |= kFloatInfinity;
  } else if (magnitude >> kHalfFractionBits == 0) {
    bits = std::bit_cast<uint32_t>(static_cast<float>(magnitude) * 0x1p-24F);
  }
  return static_cast<int32_t>((half & kHalfSign) << 16 | bits);
}

inline int32_t from_float_bits(int32_t bits) {
  const uint32_t sign = bits < 0 ? kHalfSign : 0;
  const uint32_t magnitude = bits & INT32_MAX;
  if (magnitude > kFloatInfinity) {
    return static_cast<int16_t>(sign | kHalfInfinity | kHalfQuietBit | (magnitude >> kDroppedBits & (kHalfSign - 1)));
  }
  // A subnormal result has the lowest normal exponent's scale, and loses a bit for each step below it.
  const uint32_t exponent = magnitude >> kFloatFractionBits;
  const uint32_t removed_bias = std::min(exponent - 1, kBiasDifference);
  const uint32_t scaled = magnitude - (removed_bias << kFloatFractionBits);
  const uint32_t shift = std::min(kDroppedBits + kBiasDifference - removed_bias, 31U);
  const uint32_t rounded = (scaled + (1U << (shift - 1)) - 1 + (scaled >> shift & 1)) >> shift;
  return static_cast<int16_t>(sign | (exponent == 0 ? 0 : std::min(rounded, kHalfInfinity)));
}

}  // namespace landfall::half_floats
