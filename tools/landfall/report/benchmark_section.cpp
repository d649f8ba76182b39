// For each port and group, Landfall's speed as a ratio to each peer's, on a logarithmic axis.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tools/landfall/comparison.hpp"
#include "tools/landfall/report/element.hpp"

namespace landfall::tool::report {
namespace {

using Group = std::vector<const BenchmarkRun*>;

/// A longer group starts folded.
constexpr size_t kMostOpenRows = 16;
constexpr size_t kSeriesColours = 3;

/// Above 1, Landfall is faster. Nothing if the peer did not run, or a time was too short to measure.
std::optional<double> speed_against(const BenchmarkRun& run, const std::string& peer) {
  const auto theirs = run.peers.find(peer);
  if (theirs == run.peers.end() || !std::isnormal(theirs->second.seconds / run.own.seconds) ||
      theirs->second.seconds / run.own.seconds < 0) {
    return std::nullopt;
  }
  return theirs->second.seconds / run.own.seconds;
}

std::string format_speed(double ratio) {
  return fmt::format("{:.{}f}×", ratio, ratio < 0.1 ? 3 : ratio < 10 ? 2 : ratio < 100 ? 1 : 0);
}

std::string format_figure(const Figure& figure) {
  double value = figure.seconds;
  size_t unit = 0;
  constexpr std::array kUnits{"s", "ms", "µs", "ns"};
  for (; value < 1 && unit + 1 < kUnits.size(); unit++) {
    value *= 1000;
  }
  return fmt::format("{:.{}f} {} · {:.0f} MB", value,
                     value < 10    ? 2
                     : value < 100 ? 1
                                   : 0,
                     kUnits.at(unit), figure.kilobytes / 1024);
}

/// Runs between powers of two, and always holds 1.
class Axis {
 public:
  void hold(double ratio) {
    lowest_ = std::min(lowest_, std::floor(std::log2(ratio)));
    highest_ = std::max(highest_, std::ceil(std::log2(ratio)));
  }

  double percent_of(double ratio) const { return 100 * (std::log2(ratio) - lowest_) / (highest_ - lowest_); }

  std::vector<double> ticks() const {
    constexpr int kMostTicks = 6;
    const int step = static_cast<int>(std::ceil((highest_ - lowest_) / kMostTicks));
    std::vector<double> ratios;
    for (int power = static_cast<int>(lowest_) / step * step; power <= highest_; power += step) {
      ratios.push_back(std::exp2(power));
    }
    return ratios;
  }

 private:
  double lowest_ = 0;
  double highest_ = 1;
};

void add_ticks(Element track, const Axis& axis, bool with_labels) {
  for (const double ratio : axis.ticks()) {
    const std::string label = ratio < 1 ? fmt::format("1/{:g}", 1 / ratio) : fmt::format("{:g}×", ratio);
    track.add(with_labels  ? "span.label"
              : ratio == 1 ? "span.tick.one"
                           : "span.tick",
              with_labels ? label : "")
        .set("style", fmt::format("left:{:.2f}%", axis.percent_of(ratio)));
  }
}

void add_row(Element plot, const BenchmarkRun& run, const Words& peers, const Axis& axis) {
  const Element row = plot.add("div.row");
  const Element name = row.add("div.name", run.name);
  name.add("div.note", format_figure(run.own));
  const Element track = row.add("div.track");
  const Element ratios = row.add("div.ratios");
  if (!peers.empty()) {
    add_ticks(track, axis, false);
  }
  for (size_t index = 0; index < peers.size(); index++) {
    const std::optional<double> speed = speed_against(run, peers[index]);
    const Element lane = track.add("div.lane");
    ratios.add(speed ? "div" : "div.quiet", speed ? format_speed(*speed) : "not run");
    if (speed) {
      const auto [left, right] = std::minmax({axis.percent_of(1), axis.percent_of(*speed)});
      lane.add(fmt::format("span.series{}", index % kSeriesColours))
          .set("style", fmt::format("left:{:.2f}%;width:{:.2f}%", left, right - left));
      lane.set("title", fmt::format("{}: {}", peers[index], format_figure(run.peers.at(peers[index]))));
    }
  }
}

/// Also widens `axis`. A mean over only some of the programs says so.
std::string describe_mean(const Group& group, const std::string& peer, Axis& axis) {
  std::vector<double> speeds;
  std::vector<double> memories;
  for (const BenchmarkRun* const run : group) {
    if (const std::optional<double> speed = speed_against(*run, peer)) {
      axis.hold(*speed);
      speeds.push_back(*speed);
      memories.push_back(std::max(run->own.kilobytes, 1.0) / std::max(run->peers.at(peer).kilobytes, 1.0));
    }
  }
  if (speeds.empty()) {
    return "no figure";
  }
  return fmt::format("{} the speed, {} the memory{}", format_speed(geometric_mean(speeds)),
                     format_speed(geometric_mean(memories)),
                     speeds.size() == group.size() ? "" : fmt::format(", over {} of {}", speeds.size(), group.size()));
}

void add_group(Element parent, const Subject& subject, const Group& group) {
  std::set<std::string, std::greater<>> names;
  for (const BenchmarkRun* const run : group) {
    std::ranges::for_each(run->peers, [&](const auto& peer) { names.insert(peer.first); });
  }
  const Words peers(names.begin(), names.end());

  const Element card = parent.add("details.card");
  if (group.size() <= kMostOpenRows && !peers.empty()) {
    card.set("open", "");
  }
  const Element summary = card.add("summary");
  add_subject(summary, subject);
  summary.write(fmt::format(" {} ({}) ", group.front()->group, group.size()));
  summary.add("span.when", format_time(subject.benchmark_time));
  const Element legend = summary.add("div.legend");
  Axis axis;
  for (size_t index = 0; index < peers.size(); index++) {
    const Element item = legend.add("span");
    item.add(fmt::format("span.swatch.series{}", index % kSeriesColours));
    const Element text = item.add("span", "against ");
    text.add("code", peers[index]);
    text.write(": " + describe_mean(group, peers[index], axis));
  }

  const Element plot = card.add("div.plot");
  if (peers.empty()) {
    legend.add("span", "Landfall alone: no peer was run");
  } else {
    const Element scale = plot.add("div.row.scale");
    scale.add("div.name");
    add_ticks(scale.add("div.track"), axis, true);
  }
  for (const BenchmarkRun* const run : group) {
    add_row(plot, *run, peers, axis);
  }
}

}  // namespace

void add_benchmark_section(Element section, const std::vector<Subject>& subjects) {
  for (const Subject& subject : subjects) {
    std::map<std::string, Group, std::greater<>> groups;
    for (const BenchmarkRun& run : subject.benchmarks) {
      groups[run.group].push_back(&run);
    }
    for (const auto& [name, group] : groups) {
      add_group(section, subject, group);
    }
  }
  add_ports_never_run(section, subjects, [](const Subject& subject) { return !subject.benchmarks.empty(); });
}

}  // namespace landfall::tool::report
