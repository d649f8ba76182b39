#pragma once

#include <algorithm>
#include <cstdint>

#include "share/compiler/optimizer/graph/kinds.hpp"

namespace landfall::optimizer {

/// The values that a node can have, wherever it is computed. Of a float they are the bits, and of a reference zero for
/// null and anything positive for an object.
struct Range {
  int64_t low;
  int64_t high;

  static constexpr Range exactly(int64_t value) { return {value, value}; }
  static constexpr Range non_null() { return {1, INT64_MAX}; }

  static constexpr Range of(Type type) {
    if (width_of(type) == 32) {
      return {INT32_MIN, INT32_MAX};
    }
    return {type == Type::Reference ? 0 : INT64_MIN, INT64_MAX};
  }

  constexpr bool is_constant() const { return low == high; }
  constexpr bool contains(int64_t value) const { return low <= value && value <= high; }
  constexpr bool contains(Range other) const { return low <= other.low && other.high <= high; }
  constexpr Range joined(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }

  /// Ranges with nothing in common meet only in code that never runs, where either will do.
  constexpr Range narrowed(Range other) const {
    const Range common{std::max(low, other.low), std::min(high, other.high)};
    return common.low <= common.high ? common : *this;
  }

  constexpr bool operator==(const Range&) const = default;
};

}  // namespace landfall::optimizer
