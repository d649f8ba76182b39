#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "share/compiler/assembler/cpu_description.hpp"

namespace landfall {

/// The patterns of a description that may be used, by operation and cheapest first.
class PatternSet {
 public:
  /// `is_wanted(number)` chooses among them.
  template <typename Predicate>
  PatternSet(const CpuDescription& cpu, const Predicate& is_wanted) {
    for (size_t number = 0; number < cpu.patterns.size(); ++number) {
      const TypedOperation operation = cpu.patterns[number].operation;
      if (is_wanted(number)) {
        numbers_.push_back(static_cast<uint16_t>(number));
        ++starts_[operation.number() + 1];
      }
    }
    for (size_t index = 1; index < starts_.size(); ++index) {
      starts_[index] += starts_[index - 1];
    }
  }

  std::span<const uint16_t> of(TypedOperation operation) const {
    return {numbers_.data() + starts_[operation.number()], numbers_.data() + starts_[operation.number() + 1]};
  }

 private:
  std::vector<uint16_t> numbers_;
  std::array<uint16_t, TypedOperation::kCount + 1> starts_{};
};

}  // namespace landfall
