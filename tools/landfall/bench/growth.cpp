#include "tools/landfall/bench/growth.hpp"

#include <fmt/format.h>

namespace landfall::tool {
namespace {

/// Outgrowing a cache can treble a cost; a quadratic one grows a hundredfold.
constexpr double kMostGrowth = 4 * kGrowthFactor;

}  // namespace

GrowthReport judge_growth(std::span<const ComparisonRow> rows) {
  std::vector<Words> table{
      {"benchmark", "time", fmt::format("at {} times the size", kGrowthFactor), "growth", "memory"}};
  bool is_proportional = true;
  for (const ComparisonRow& row : rows) {
    const std::optional<Cost>& small = row.measurements[0].cost;
    const std::optional<Cost>& large = row.measurements[1].cost;
    if (!small || !large) {
      table.push_back({row.program, "-", "-", "-", "-"});
      continue;
    }
    const double time = large->seconds / small->seconds;
    const double memory = large->peak_megabytes / small->peak_megabytes;
    table.push_back({row.program, format_time(small->seconds), format_time(large->seconds),
                     fmt::format("{:.1f}x", time), fmt::format("{:.1f}x", memory)});
    if (time > kMostGrowth || memory > kMostGrowth) {
      table.back().emplace_back("grows too fast");
      is_proportional = false;
    }
  }
  return {format_table(table), is_proportional};
}

}  // namespace landfall::tool
