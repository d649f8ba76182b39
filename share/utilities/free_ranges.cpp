#include "share/utilities/free_ranges.hpp"

#include <iterator>

namespace landfall {

void FreeRanges::insert(Range range) {
  by_start_.emplace(range.start, range.size);
  by_size_.emplace(range.size, range.start);
}

void FreeRanges::remove(Range range) {
  by_start_.erase(range.start);
  by_size_.erase({range.size, range.start});
}

FreeRanges::Range FreeRanges::add(Range range) {
  if (const auto next = by_start_.find(range.start + range.size); next != by_start_.end()) {
    range.size += next->second;
    remove({next->first, next->second});
  }
  if (const auto above = by_start_.lower_bound(range.start); above != by_start_.begin()) {
    const Range previous{std::prev(above)->first, std::prev(above)->second};
    if (previous.start + previous.size == range.start) {
      remove(previous);
      range = {previous.start, previous.size + range.size};
    }
  }
  insert(range);
  return range;
}

std::optional<size_t> FreeRanges::take(size_t size) {
  const auto fit = by_size_.lower_bound({size, 0});
  if (fit == by_size_.end()) {
    return std::nullopt;
  }
  const Range range{fit->second, fit->first};
  if (range.size > size) {
    insert({range.start + size, range.size - size});
  }
  remove(range);
  return range.start;
}

}  // namespace landfall
