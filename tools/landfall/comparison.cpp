#include "tools/landfall/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "tools/landfall/board.hpp"

namespace landfall::tool {
namespace {

std::string fault_of(const Outcome& outcome, const std::string& expected) {
  if (outcome.status != 0) {
    const Words lines = split(outcome.errors, "\n");
    return fmt::format("exit status {}{}", outcome.status, lines.empty() ? "" : ": " + lines.front());
  }
  return outcome.output == expected ? "" : "the output differs from OpenJDK's";
}

Words ratio_cells(double speed, double memory) {
  return {fmt::format("{:.2f}x", speed), fmt::format("{:.2f}", memory)};
}

std::vector<Part> parts_in(const std::string& errors) {
  std::vector<Part> parts;
  for (const std::string& line : split(errors, "\n")) {
    const Words fields = split(line, "\t");
    if (fields.size() == 3 && fields[0] == "time") {
      parts.push_back({fields[1], std::stod(fields[2])});
    }
  }
  return parts;
}

Measurement medians_of(std::span<const Outcome> outcomes) {
  std::vector<double> seconds;
  std::vector<double> megabytes;
  std::map<std::string, std::vector<double>> seconds_of_parts;
  for (const Outcome& outcome : outcomes) {
    seconds.push_back(outcome.seconds);
    megabytes.push_back(outcome.peak_megabytes);
    for (const Part& part : parts_in(outcome.errors)) {
      seconds_of_parts[part.name].push_back(part.seconds);
    }
  }
  std::vector<Part> parts = parts_in(outcomes.front().errors);
  for (Part& part : parts) {
    part.seconds = median(seconds_of_parts[part.name]);
  }
  return {Cost{median(seconds), median(megabytes)}, "", parts};
}

/// Nothing if the run went wrong, or was too short for the program's clock.
std::optional<Cost> cost_of_part(const Measurement& whole, const std::string& name) {
  const auto part = std::ranges::find(whole.parts, name, &Part::name);
  if (!whole.cost || part == whole.parts.end() || !(part->seconds > 0)) {
    return std::nullopt;
  }
  return Cost{part->seconds, whole.cost->peak_megabytes};
}

double worst_speed(const ComparisonRow& row) {
  const std::optional<Cost>& own = row.measurements.front().cost;
  double worst = std::numeric_limits<double>::infinity();
  for (const Measurement& peer : std::span(row.measurements).subspan(1)) {
    if (own && peer.cost) {
      worst = std::min(worst, peer.cost->seconds / own->seconds);
    }
  }
  return worst;
}

}  // namespace

std::vector<Measurement> measure(std::span<const Contender> contenders, const Words& arguments,
                                 const std::string& expected, int runs) {
  std::vector<Measurement> measurements(contenders.size());
  std::vector<std::vector<Outcome>> outcomes(contenders.size());
  for (int run = 0; run < runs; run++) {
    for (size_t index = 0; index < contenders.size(); index++) {
      if (measurements[index].fault.empty()) {
        Words command = contenders[index].command;
        append(command, arguments);
        outcomes[index].push_back(capture_with_own_cost(command));
        measurements[index].fault = fault_of(outcomes[index].back(), expected);
      }
    }
  }
  for (size_t index = 0; index < contenders.size(); index++) {
    if (measurements[index].fault.empty()) {
      measurements[index] = medians_of(outcomes[index]);
    }
  }
  return measurements;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double geometric_mean(std::span<const double> values) {
  double logarithms = 0;
  for (const double value : values) {
    logarithms += std::log(value);
  }
  return std::exp(logarithms / static_cast<double>(values.size()));
}

std::vector<ComparisonRow> rows_of_parts(const ComparisonRow& whole) {
  std::vector<ComparisonRow> rows;
  for (const Part& part : whole.measurements.front().parts) {
    rows.push_back({whole.program + ": " + part.name, {}});
    for (const Measurement& measurement : whole.measurements) {
      rows.back().measurements.push_back({cost_of_part(measurement, part.name), ""});
    }
  }
  return rows;
}

void sort_worst_first(std::vector<ComparisonRow>& rows) {
  std::ranges::sort(rows, {}, [](const ComparisonRow& row) { return std::pair(worst_speed(row), row.program); });
}

std::string format_time(double seconds) {
  double amount = seconds;
  for (const char* unit : {"s", "ms", "us"}) {
    if (amount >= 1) {
      return fmt::format("{:.4g} {}", amount, unit);
    }
    amount *= 1000;
  }
  return fmt::format("{:.3g} ns", amount);
}

std::string format_comparison(std::span<const Contender> contenders, std::span<const ComparisonRow> rows) {
  const Words no_cells{"-", "-"};
  std::vector<Words> table{{"benchmark", "time", "MB"}};
  for (const ComparisonRow& row : rows) {
    const std::optional<Cost>& own = row.measurements.front().cost;
    table.push_back({row.program});
    append(table.back(), own ? Words{format_time(own->seconds), fmt::format("{:.0f}", own->peak_megabytes)} : no_cells);
  }
  table.push_back({"geometric mean", "", ""});

  for (size_t peer = 1; peer < contenders.size(); peer++) {
    append(table.front(), {"speed vs " + contenders[peer].label, "memory"});
    std::vector<double> speeds;
    std::vector<double> memories;
    for (size_t index = 0; index < rows.size(); index++) {
      const std::optional<Cost>& own = rows[index].measurements.front().cost;
      const std::optional<Cost>& theirs = rows[index].measurements[peer].cost;
      if (own && theirs) {
        speeds.push_back(theirs->seconds / own->seconds);
        memories.push_back(own->peak_megabytes / theirs->peak_megabytes);
      }
      append(table[index + 1], own && theirs ? ratio_cells(speeds.back(), memories.back()) : no_cells);
    }
    const bool complete = speeds.size() == rows.size();
    append(table.back(), complete ? ratio_cells(geometric_mean(speeds), geometric_mean(memories)) : no_cells);
  }
  return format_table(table);
}

}  // namespace landfall::tool
