#pragma once

#include <cstdint>

namespace landfall {

/// An operand of a low-level operation or of a machine instruction.
struct Operand {
  enum class Kind : uint8_t { None, General, Float, Vector, Immediate, Address, Label };

  static constexpr uint8_t kNoRegister = 0xFF;

  Kind kind = Kind::None;
  /// A register's number in the encoding, or the base of an address.
  uint8_t reg = kNoRegister;
  /// An address is `reg + (index << scale) + value`, and either register may be absent.
  uint8_t index = kNoRegister;
  uint8_t scale = 0;
  /// Also an immediate, or a label's number. An encoder is given a label's distance from the instruction's start.
  int64_t value = 0;

  static constexpr Operand in(Kind file, int64_t number) { return {.kind = file, .reg = static_cast<uint8_t>(number)}; }
  static constexpr Operand general(int64_t number) { return in(Kind::General, number); }
  static constexpr Operand immediate(int64_t value) { return {.kind = Kind::Immediate, .value = value}; }

  /// `base` may be of kind None.
  static constexpr Operand at(Operand base, int64_t offset) { return at(base, {}, 0, offset); }
  static constexpr Operand at(Operand base, Operand index, int64_t scale, int64_t offset) {
    return {Kind::Address, base.reg, index.reg, static_cast<uint8_t>(scale), offset};
  }

  constexpr bool is_register() const { return kind >= Kind::General && kind <= Kind::Vector; }
  constexpr bool is_immediate() const { return kind == Kind::Immediate; }
  constexpr bool is_address() const { return kind == Kind::Address; }
  constexpr bool has_base() const { return reg != kNoRegister; }
  constexpr bool has_index() const { return index != kNoRegister; }

  /// Whether writing the register `other` changes this operand's value.
  constexpr bool reads(Operand other) const {
    return is_address() ? other.kind == Kind::General && (reg == other.reg || index == other.reg) : *this == other;
  }

  constexpr bool operator==(const Operand&) const = default;
};

}  // namespace landfall
