#pragma once

// What the code that is generated from a CPU description calls. Its integers are 64 bits wide, and wrap around.

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "share/compiler/assembler/assembler.hpp"

namespace landfall::description {

using Kind = Operand::Kind;

constexpr uint64_t as_unsigned(int64_t value) {
  return static_cast<uint64_t>(value);
}

constexpr int64_t add(int64_t left, int64_t right) {
  return static_cast<int64_t>(as_unsigned(left) + as_unsigned(right));
}
constexpr int64_t subtract(int64_t left, int64_t right) {
  return static_cast<int64_t>(as_unsigned(left) - as_unsigned(right));
}
constexpr int64_t multiply(int64_t left, int64_t right) {
  return static_cast<int64_t>(as_unsigned(left) * as_unsigned(right));
}
constexpr int64_t shift_left(int64_t value, int64_t distance) {
  return as_unsigned(distance) < 64 ? static_cast<int64_t>(as_unsigned(value) << distance) : 0;
}
constexpr int64_t shift_right(int64_t value, int64_t distance) {
  return value >> (as_unsigned(distance) < 64 ? distance : 63);
}
constexpr int64_t shift_right_unsigned(int64_t value, int64_t distance) {
  return as_unsigned(distance) < 64 ? static_cast<int64_t>(as_unsigned(value) >> distance) : 0;
}

/// The low `count` bits, extended with zeros or with the sign.
constexpr int64_t low_bits(int64_t value, int64_t count) {
  return value & subtract(shift_left(1, count), 1);
}
constexpr int64_t sign_extend(int64_t value, int64_t count) {
  return shift_right(shift_left(value, 64 - count), 64 - count);
}

constexpr int64_t leading_zeros(int64_t value) {
  return std::countl_zero(as_unsigned(value));
}
constexpr int64_t trailing_zeros(int64_t value) {
  return std::countr_zero(as_unsigned(value));
}
constexpr int64_t bit_count(int64_t value) {
  return std::popcount(as_unsigned(value));
}

constexpr bool is_in_class(uint8_t number, uint64_t registers) {
  return number < 64 && (registers >> number & 1U) != 0;
}

/// `names` has a space after each.
inline std::string register_name(std::string_view names, uint8_t number) {
  for (; number > 0; --number) {
    names.remove_prefix(names.find(' ') + 1);
  }
  return std::string(names.substr(0, names.find(' ')));
}

inline std::string label_text(Operand label) {
  return (label.value < 0 ? "." : ".+") + std::to_string(label.value);
}

template <std::endian kOrder>
struct Output {
  uint8_t* next;

  void put(unsigned bytes, int64_t value) {
    for (unsigned index = 0; index < bytes; ++index) {
      *next++ = static_cast<uint8_t>(value >> 8 * (kOrder == std::endian::little ? index : bytes - 1 - index));
    }
  }
};

}  // namespace landfall::description
