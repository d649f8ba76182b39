#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tools/landfall/bench/growth.hpp"
#include "tools/landfall/bench/results.hpp"

namespace landfall::tool {
namespace {

Measurement took(double seconds, double megabytes) {
  return {Cost{seconds, megabytes}, ""};
}

TEST(Bench, QuadraticGrowthIsNamed) {
  std::vector<ComparisonRow> rows{{"linear", {took(1, 10), took(12, 50)}}};
  EXPECT_TRUE(judge_growth(rows).is_proportional);
  rows.push_back({"quadratic", {took(1, 10), took(90, 50)}});
  EXPECT_FALSE(judge_growth(rows).is_proportional);
  EXPECT_THAT(judge_growth(rows).table, testing::ContainsRegex("quadratic +1 s +90 s +90.0x +5.0x +grows too fast\n"));
}

TEST(Bench, SavedResultsReplaceOnlyTheirOwn) {
  const fs::path file = fs::path(testing::TempDir()) / "landfall-bench-test/results.json";
  fs::remove(file);
  const std::vector<Contender> contenders{{"Landfall", {}}, {"peer", {}}};
  const auto save = [&](std::string_view group, const std::vector<ComparisonRow>& rows) {
    save_benchmark_results(file, group, contenders, rows);
  };
  const Measurement failed{{}, "crash"};
  save("one", {{"A", {took(1, 1), failed}}});
  save("two", {{"A", {took(3, 1), took(4, 1)}}, {"B", {took(3, 1), took(4, 1)}}});
  save("two", {{"A", {took(5, 1), took(6, 2)}}, {"B", {failed, took(4, 1)}}});
  EXPECT_EQ(nlohmann::json::parse(read_file(file)), nlohmann::json::parse(R"({"benchmarks": [
      {"group": "one", "name": "A", "seconds": 1, "peak_kb": 1024, "peers": {}},
      {"group": "two", "name": "A", "seconds": 5, "peak_kb": 1024, "peers": {"peer": {"seconds": 6, "peak_kb": 2048}}}
  ]})"));
  fs::remove_all(file.parent_path());
}

}  // namespace
}  // namespace landfall::tool
