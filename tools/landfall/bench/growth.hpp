// Whether ten times the work costs about ten times as much.
#pragma once

#include "tools/landfall/comparison.hpp"

namespace landfall::tool {

inline constexpr int kGrowthFactor = 10;

struct GrowthReport {
  std::string table;
  bool is_proportional;
};

/// Each row has two measurements: at one size, and at kGrowthFactor times that.
GrowthReport judge_growth(std::span<const ComparisonRow> rows);

}  // namespace landfall::tool
