// bench/results.json, which docs/commands.md describes.
#pragma once

#include "tools/landfall/comparison.hpp"

namespace landfall::tool {

/// Puts the rows in place of the file's earlier ones of the same group and name, and keeps all others. A row on which
/// Landfall failed only removes.
void save_benchmark_results(const fs::path& file, std::string_view group, std::span<const Contender> contenders,
                            std::span<const ComparisonRow> rows);

}  // namespace landfall::tool
