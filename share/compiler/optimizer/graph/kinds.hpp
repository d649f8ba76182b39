#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace landfall::optimizer {

// A *floating* node is a function of its inputs alone, and is in no block until the graph is scheduled. Its signature
// has a letter for its result and for each input:
//
//     T  the node's domain     I, L, F, D, R  int, long, float, double, reference     S  an integer of T's size
//
// A *pinned* node has a place in a block, and no signature. If it has a checkpoint, that is its last input.

enum class Type : uint8_t {
  None,
  Int,
  Long,
  Float,
  Double,
  Reference,
  /// A primitive in a slot, until the graph's builder has seen how it is used.
  Unknown,
};

inline constexpr std::string_view kTypeNames[] = {"none", "int", "long", "float", "double", "ref", "unknown"};

constexpr bool is_integer(Type type) {
  return type == Type::Int || type == Type::Long;
}

constexpr bool is_float(Type type) {
  return type == Type::Float || type == Type::Double;
}

constexpr int width_of(Type type) {
  return type == Type::Int || type == Type::Float ? 32 : 64;
}

/// The types of one size.
constexpr Type integer_like(Type type) {
  return width_of(type) == 32 ? Type::Int : Type::Long;
}

constexpr Type float_like(Type type) {
  return width_of(type) == 32 ? Type::Float : Type::Double;
}

enum class Kind : uint8_t {
#define KIND(name, signature, traits) name,
#include "share/compiler/optimizer/graph/kinds.inc"
#undef KIND
};

struct KindInfo {
  static constexpr uint8_t kPure = 0;
  static constexpr uint8_t kLeaf = 1;
  static constexpr uint8_t kCommutative = 2;
  static constexpr uint8_t kCondition = 4;
  static constexpr uint8_t kPinned = 8;
  /// It stays even if nothing uses it.
  static constexpr uint8_t kEffect = 16 | kPinned;
  static constexpr uint8_t kHasCheckpoint = 32;
  static constexpr uint8_t kStops = 64 | kHasCheckpoint;
  /// No load moves across it.
  static constexpr uint8_t kOrdersMemory = 128;

  // Arrays and not pointers, which every start of the VM would have to relocate.
  char name[20];
  char signature[5];
  uint8_t traits;

  constexpr bool has(uint8_t trait) const { return (traits & trait) == trait; }
  constexpr size_t input_count() const { return std::string_view(signature).size() - 2; }
  constexpr bool has_domain() const { return std::string_view(signature).find('T') != std::string_view::npos; }
  constexpr Type result_type(Type domain) const { return type_of(signature[0], domain); }
  constexpr Type input_type(size_t input, Type domain) const { return type_of(signature[2 + input], domain); }

 private:
  static constexpr Type type_of(char letter, Type domain) {
    if (letter == 'T' || letter == 'S') {
      return letter == 'T' ? domain : integer_like(domain);
    }
    return static_cast<Type>(std::string_view(" ILFDR").find(letter));
  }
};

namespace kinds_detail {

struct Table : KindInfo {
  static constexpr KindInfo kInfos[] = {
#define KIND(name, signature, traits) {#name, signature, traits},
#include "share/compiler/optimizer/graph/kinds.inc"
#undef KIND
  };
};

}  // namespace kinds_detail

inline constexpr size_t kKindCount = std::size(kinds_detail::Table::kInfos);

constexpr const KindInfo& info_of(Kind kind) {
  return kinds_detail::Table::kInfos[static_cast<size_t>(kind)];
}

constexpr Kind operator+(Kind first, int steps) {
  return static_cast<Kind>(static_cast<int>(first) + steps);
}

constexpr int operator-(Kind last, Kind first) {
  return static_cast<int>(last) - static_cast<int>(first);
}

/// Kind::Dead if there is none.
constexpr Kind kind_named(std::string_view name) {
  Kind kind = Kind::Constant;
  while (kind != Kind::Dead && name != info_of(kind).name) {
    kind = kind + 1;
  }
  return kind;
}

}  // namespace landfall::optimizer
