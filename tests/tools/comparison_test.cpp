#include "tools/landfall/comparison.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace landfall::tool {
namespace {

using testing::ContainsRegex;

Measurement took(double seconds, double megabytes) {
  return {Cost{seconds, megabytes}, ""};
}

Contender script(const std::string& text) {
  return {text, {"sh", "-c", text}};
}

TEST(Comparison, MedianOfOddAndEvenCounts) {
  EXPECT_EQ(median({9, 1, 2}), 2);
  EXPECT_EQ(median({9, 1, 2, 4}), 3);
}

TEST(Comparison, OnlyTheRightOutputAndStatusAreTimed) {
  const std::vector contenders{script("echo $0"), script("echo wrong"), script("echo $0; echo why >&2; exit 3")};
  const std::vector<Measurement> measurements = measure(contenders, {"right"}, "right\n", 2);
  EXPECT_TRUE(measurements[0].cost.has_value());
  EXPECT_FALSE(measurements[1].cost.has_value());
  EXPECT_EQ(measurements[1].fault, "the output differs from OpenJDK's");
  EXPECT_FALSE(measurements[2].cost.has_value());
  EXPECT_EQ(measurements[2].fault, "exit status 3: why");
}

TEST(Comparison, RatiosAboveOneMeanFasterOrLarger) {
  const std::vector<Contender> contenders{{"Landfall", {}}, {"peer", {}}};
  const std::vector<ComparisonRow> rows{{"A", {took(1, 10), took(2, 40)}}, {"B", {took(1, 10), took(8, 10)}}};
  const std::string table = format_comparison(contenders, rows);
  EXPECT_THAT(table, ContainsRegex("A +1 s +10 +2.00x +0.25\n"));
  EXPECT_THAT(table, ContainsRegex("geometric mean +4.00x +0.50\n"));
}

TEST(Comparison, PartsThatAProgramTimesBecomeRowsWithTheWorstFirst) {
  const std::vector contenders{script(R"(echo ok; printf 'time\ta b\t1.0E-8\nnoise\ntime\tc\t0.004\n' >&2)"),
                               script(R"(echo ok; printf 'time\tc\t0.002\ntime\ta b\t3.0E-8\n' >&2)")};
  std::vector<ComparisonRow> rows = rows_of_parts({"P", measure(contenders, {}, "ok\n", 1)});
  sort_worst_first(rows);
  EXPECT_THAT(format_comparison(contenders, rows),
              ContainsRegex("P: c +4 ms +[0-9]+ +0.50x.*P: a b +10 ns +[0-9]+ +3.00x"));
}

TEST(Comparison, AFailedProgramLeavesNoMean) {
  const std::vector<Contender> contenders{{"Landfall", {}}, {"peer", {}}};
  const std::vector<ComparisonRow> rows{{"A", {took(1, 10), took(2, 40)}}, {"B", {{{}, "crash"}, took(8, 10)}}};
  EXPECT_THAT(format_comparison(contenders, rows), ContainsRegex("geometric mean +- +-\n"));
}

}  // namespace
}  // namespace landfall::tool
