#pragma once

#include <cstdint>

#include "share/code/instruction.hpp"
#include "share/objects/object.hpp"
#include "share/utilities/basic_type.hpp"

namespace landfall {

/// An entry of the operand stack while a method is translated. It says where the value is; nothing is copied until an
/// instruction needs it in a register, or its register is about to be overwritten.
struct Value {
  enum class Kind : uint8_t { Single, Wide, Reference, ReturnAddress };
  enum class Place : uint8_t { Register, Literal, Root };

  Kind kind = Kind::Single;
  Place place = Place::Register;
  /// A narrower type that an int is known to fit.
  BasicType range = BasicType::Int;
  /// The register is one of this stack's own, so that only the stack can read it again.
  bool is_temporary = false;
  /// It is a constant array from a @Stable field: an element that is not null keeps its value.
  bool has_stable_elements = false;
  Register reg = 0;
  /// The first bytecode of the subroutine that a return address leaves.
  uint16_t subroutine = 0;
  /// The bits of a primitive, those of a Single sign-extended; zero for null.
  int64_t literal = 0;
  /// Never holds null when the code runs. While the start-up snapshot is made, the cells of mirrors are still empty.
  const RootCell* root = nullptr;

  static Kind kind_of(BasicType type) {
    if (type == BasicType::Reference) {
      return Kind::Reference;
    }
    return is_wide(type) ? Kind::Wide : Kind::Single;
  }

  static Value in_register(Kind kind, Register reg) { return {.kind = kind, .reg = reg}; }
  static Value of_int(int32_t bits) { return {.place = Place::Literal, .literal = bits}; }
  static Value of_long(int64_t bits) { return {.kind = Kind::Wide, .place = Place::Literal, .literal = bits}; }
  static Value null() { return {.kind = Kind::Reference, .place = Place::Literal}; }

  static Value of_mirror(const RootCell* cell) { return {.kind = Kind::Reference, .place = Place::Root, .root = cell}; }
  static Value of_root(const RootCell* cell) { return cell->object == nullptr ? null() : of_mirror(cell); }

  bool operator==(const Value&) const = default;

  /// Null unless it is a constant object that exists already.
  Object* known_object() const { return place == Place::Root ? root->object : nullptr; }

  bool is_register() const { return place == Place::Register; }
  bool is_in(Register other) const { return is_register() && reg == other; }
  bool is_literal() const { return place == Place::Literal; }

  /// Whether it can be an instruction's `i` operand.
  bool is_short_literal() const { return is_literal() && literal == static_cast<int32_t>(literal); }
};

}  // namespace landfall
