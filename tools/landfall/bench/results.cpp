#include "tools/landfall/bench/results.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace landfall::tool {
namespace {

nlohmann::ordered_json json_of_cost(const Cost& cost) {
  return {{"seconds", cost.seconds}, {"peak_kb", std::llround(cost.peak_megabytes * 1024)}};
}

/// None if the file is absent or damaged: they can be measured again.
nlohmann::ordered_json earlier_results(const fs::path& file) {
  const nlohmann::ordered_json saved = nlohmann::ordered_json::parse(read_file(file), nullptr, false);
  return saved.contains("benchmarks") ? saved["benchmarks"] : nlohmann::ordered_json::array();
}

}  // namespace

void save_benchmark_results(const fs::path& file, std::string_view group, std::span<const Contender> contenders,
                            std::span<const ComparisonRow> rows) {
  nlohmann::ordered_json results = nlohmann::ordered_json::array();
  for (const nlohmann::ordered_json& earlier : earlier_results(file)) {
    const std::string name = earlier.value("name", "");
    if (earlier.value("group", "") != group || std::ranges::find(rows, name, &ComparisonRow::program) == rows.end()) {
      results.push_back(earlier);
    }
  }
  for (const ComparisonRow& row : rows) {
    const std::optional<Cost>& own = row.measurements.front().cost;
    if (!own) {
      continue;
    }
    nlohmann::ordered_json result{{"group", group}, {"name", row.program}};
    result.update(json_of_cost(*own));
    result["peers"] = nlohmann::ordered_json::object();
    for (size_t peer = 1; peer < contenders.size(); peer++) {
      if (const std::optional<Cost>& cost = row.measurements[peer].cost) {
        result["peers"][contenders[peer].label] = json_of_cost(*cost);
      }
    }
    results.push_back(result);
  }
  fs::create_directories(file.parent_path());
  write_file(file, nlohmann::ordered_json{{"benchmarks", results}}.dump(1) + "\n");
}

}  // namespace landfall::tool
