#pragma once

#include <cstdint>
#include <vector>

#include "share/objects/method.hpp"

namespace landfall {

/// Finds the rows of a method's exception table that cover a bytecode, without reading all the others. Compilers write
/// the rows roughly in the order of the code, so a tree of the spans of neighbouring rows rules out most at once.
class RangeIndex {
 public:
  RangeIndex() = default;
  explicit RangeIndex(const Method& method);

  /// Calls `visit(index, range)`, in the table's order.
  template <typename Visit>
  void for_each_covering(uint32_t bci, const Visit& visit) const {
    for (uint32_t index = first_candidate(bci, 0); index < count_; index = first_candidate(bci, index + 1)) {
      const ExceptionRange range = method_->exception_range(static_cast<uint16_t>(index));
      if (bci >= range.start_bci && bci < range.end_bci) {
        visit(index, range);
      }
    }
  }

 private:
  struct Span {
    uint16_t start = UINT16_MAX;
    uint16_t end = 0;
  };

  uint32_t first_candidate(uint32_t bci, uint32_t from) const { return tree_.empty() ? from : search(bci, from); }
  uint32_t search(uint32_t bci, uint32_t from) const;

  const Method* method_ = nullptr;
  uint32_t count_ = 0;
  /// A binary heap from index 1, whose second half is the rows. Empty for a short table.
  std::vector<Span> tree_;
};

}  // namespace landfall
