// Timing one program on several JVMs in one run.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/landfall/text.hpp"

namespace landfall::tool {

struct Contender {
  std::string label;
  Words command;
};

/// Medians over the runs of a whole process.
struct Cost {
  double seconds;
  double peak_megabytes;
};

/// A part of a program that the program has timed itself, by printing "time", a name and seconds, separated by tabs,
/// on standard error.
struct Part {
  std::string name;
  double seconds;
};

struct Measurement {
  std::optional<Cost> cost;  ///< Absent if a run went wrong.
  std::string fault;         ///< Then, what went wrong.
  std::vector<Part> parts = {};
};

/// Runs `arguments` on each contender `runs` times, taking turns so that a change in the machine's speed falls on
/// all alike. Every run must exit with 0 and print `expected`. The result is in the order of `contenders`.
std::vector<Measurement> measure(std::span<const Contender> contenders, const Words& arguments,
                                 const std::string& expected, int runs);

double median(std::vector<double> values);
double geometric_mean(std::span<const double> values);

/// One program's measurements: Landfall's, then its peers'.
struct ComparisonRow {
  std::string program;
  std::vector<Measurement> measurements;
};

/// A row for each part that Landfall's run of a program has timed, with the peak memory of the whole process.
std::vector<ComparisonRow> rows_of_parts(const ComparisonRow& whole);

/// By Landfall's speed against whichever peer is the fastest in each row.
void sort_worst_first(std::vector<ComparisonRow>& rows);

/// Three or four digits and a unit from "ns" to "s".
std::string format_time(double seconds);

/// A table of Landfall's speed and memory as ratios to each peer's, with their geometric means. A mean is left out
/// if any of its programs failed.
std::string format_comparison(std::span<const Contender> contenders, std::span<const ComparisonRow> rows);

}  // namespace landfall::tool
