#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace landfall {

/// The free parts of a range of offsets. None touches another.
class FreeRanges {
 public:
  struct Range {
    size_t start;
    size_t size;
  };

  /// Returns the range that it has become a part of.
  Range add(Range range);
  /// A result of add().
  void remove(Range range);

  /// Takes `size` from the start of the range that fits best.
  std::optional<size_t> take(size_t size);

 private:
  void insert(Range range);

  // The same ranges twice.
  std::map<size_t, size_t> by_start_;
  std::set<std::pair<size_t, size_t>> by_size_;
};

}  // namespace landfall
