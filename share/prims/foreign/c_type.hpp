#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "share/utilities/basic_type.hpp"

namespace landfall {

/// A C type, as the platform's compiler lays it out. No part of it is empty.
struct CType {
  enum class Kind : uint8_t { Scalar, Struct, Union, Array };

  Kind kind = Kind::Scalar;
  /// Reference stands for a pointer, and is also how an aggregate is handed on: by its address.
  BasicType scalar = BasicType::Void;
  size_t size = 0;
  size_t alignment = 1;
  /// Within the enclosing structure.
  size_t offset = 0;
  /// For an array, only the type of its elements.
  std::vector<CType> members{};

  bool is_aggregate() const { return kind != Kind::Scalar; }
};

struct CSignature {
  CType result;
  /// At most 255.
  std::vector<CType> parameters;
  /// The number of fixed parameters, if the function is variadic.
  std::optional<size_t> first_variadic;
};

namespace c_type_detail {

template <typename T>
struct AfterByte {
  char byte;
  T member;
};

}  // namespace c_type_detail

/// The alignment of a `T` inside a structure, which may be less than that of a variable.
template <typename T>
inline constexpr size_t kMemberAlignment = offsetof(c_type_detail::AfterByte<T>, member);

}  // namespace landfall
