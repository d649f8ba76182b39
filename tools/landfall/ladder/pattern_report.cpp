#include "tools/landfall/ladder/pattern_report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace landfall::tool {
namespace {

constexpr size_t kMostPatternsInFull = 3;
constexpr size_t kMostPatternsNamed = 12;
/// In percent. A pattern that would save less is not urged on the porter.
constexpr double kLeastWeightToUrge = 0.05;

/// The table was measured with 64-bit words. With shorter ones, most of what it counts for those is for an i32.
std::map<std::string, double> parse_weights(const std::string& text, bool has_long_words) {
  std::map<std::string, double> weights;
  for (const auto& [operation, percent] : parse_key_values(text)) {
    if (!operation.starts_with('#')) {
      const std::string for_int = replace_each(replace_each(operation, ".i64", ".i32"), ".u32", ".i32");
      double& weight = weights[has_long_words ? operation : for_int];
      weight = std::max(weight, std::stod(percent));
    }
  }
  return weights;
}

void add_some(Words& details, const Words& lines) {
  details.insert(details.end(), lines.begin(), lines.begin() + std::min(lines.size(), kMostPatternsNamed));
  if (lines.size() > kMostPatternsNamed) {
    details.push_back(fmt::format("and {} more", lines.size() - kMostPatternsNamed));
  }
}

}  // namespace

PatternReport::PatternReport(const Outcome& outcome, std::string description)
    : description_(std::move(description)), outcome_(outcome) {
  // The program knows only the file's name.
  const std::string folder = fs::path(description_).parent_path().string() + '/';
  for (const auto& [key, value] : parse_key_values(outcome.output)) {
    if (key == "failed") {
      failures_.push_back({folder + value});
    } else if (key == "evidence" && !failures_.empty()) {
      failures_.back().push_back("  " + value);
    } else if (key == "unchecked") {
      unchecked_.push_back(folder + value);
    } else if (key == "essential" || key == "missing") {
      (key == "essential" ? essential_ : missing_).push_back(value);
    } else if (key == "lacks") {
      lack_ = value;
    } else if (key == "summary") {
      summary_ = value;
    } else if (const Words parts = split(value, "|"); key == "probe" && parts.size() == 3) {
      probes_.push_back({folder + parts[0], parts[1], parts[2]});
    }
  }
}

CheckResult PatternReport::values() const {
  CheckResult result{.name = "patterns", .verdict = CheckVerdict::Failed, .file = description_};
  if (!failures_.empty()) {
    Words others;
    for (size_t index = 0; index < failures_.size(); index++) {
      append(index < kMostPatternsInFull ? result.details : others,
             index < kMostPatternsInFull ? failures_[index] : Words{failures_[index].front()});
    }
    result.reason = result.details.front();
    result.details.erase(result.details.begin());
    add_some(result.details, others);
  } else if (!lack_.empty()) {
    result.verdict = CheckVerdict::NotImplemented;
    result.reason = "the description lacks " + lack_;
    result.next = lacks_roles() ? "Give the registers their roles." : fmt::format("Write {}.", lack_);
  } else if (outcome_.status != 0 || summary_.empty()) {
    result.reason = fmt::format("check_patterns ends with exit status {}", outcome_.status);
    add_some(result.details, split(outcome_.errors, "\n"));
  } else if (!unchecked_.empty()) {
    result.verdict = CheckVerdict::NotCheckable;
    result.reason = "only " + summary_;
    add_some(result.details, unchecked_);
  } else {
    result.verdict = CheckVerdict::Passed;
    result.reason = summary_;
  }
  return result;
}

CheckResult PatternReport::coverage(const std::string& weights, bool has_long_words) const {
  CheckResult result{.name = "coverage", .file = description_};
  if (!essential_.empty()) {
    result.verdict = CheckVerdict::NotImplemented;
    result.reason = fmt::format("the engine needs patterns for {}", fmt::join(essential_, ", "));
    result.next = fmt::format("Write a pattern for {}, which is essential.", essential_.front());
    return result;
  }
  if (missing_.empty()) {
    result.reason = "every operation has a pattern";
    return result;
  }
  std::map<std::string, double> weight_of = parse_weights(weights, has_long_words);
  // The position breaks ties, so that equal ones stay in the order of operations.inc.
  std::vector<std::pair<double, size_t>> ranking;
  ranking.reserve(missing_.size());
  for (const std::string& operation : missing_) {
    ranking.emplace_back(-weight_of[operation], ranking.size());
  }
  std::ranges::sort(ranking);
  for (const auto& [negated, position] : ranking) {
    result.details.push_back(fmt::format("{} {:.2f}%", missing_[position], -negated));
  }
  Words first;
  add_some(first, result.details);
  result.reason = fmt::format("{} operations are left to the zero engine", missing_.size());
  result.hints = {fmt::format("without a pattern, the most valuable first: {}", fmt::join(first, ", "))};
  if (-ranking.front().first >= kLeastWeightToUrge) {
    result.next =
        fmt::format("Write a pattern for {}, which would save the most time.", missing_[ranking.front().second]);
  }
  return result;
}

}  // namespace landfall::tool
