#include "share/objects/range_index.hpp"

#include <algorithm>
#include <bit>

namespace landfall {
namespace {

constexpr uint32_t kLongestScannedTable = 16;

}  // namespace

RangeIndex::RangeIndex(const Method& method) : method_(&method), count_(method.exception_range_count()) {
  if (count_ <= kLongestScannedTable) {
    return;
  }
  const size_t leaves = std::bit_ceil(count_);
  tree_.resize(2 * leaves);
  for (uint32_t index = 0; index < count_; ++index) {
    const ExceptionRange range = method.exception_range(static_cast<uint16_t>(index));
    tree_[leaves + index] = {range.start_bci, range.end_bci};
  }
  for (size_t node = leaves - 1; node > 0; --node) {
    const Span left = tree_[2 * node];
    const Span right = tree_[2 * node + 1];
    tree_[node] = {std::min(left.start, right.start), std::max(left.end, right.end)};
  }
}

uint32_t RangeIndex::search(uint32_t bci, uint32_t from) const {
  const auto leaves = static_cast<uint32_t>(tree_.size() / 2);
  for (uint32_t node = leaves + from; from < count_;) {
    if (bci < tree_[node].start || bci >= tree_[node].end) {
      // On to the largest subtree that starts where this one ends.
      ++node;
      node >>= std::countr_zero(node);
      if (node == 1) {
        break;
      }
    } else if (node >= leaves) {
      return node - leaves;
    } else {
      node *= 2;
    }
  }
  return count_;
}

}  // namespace landfall
