#include "tests/model/checker/trace.hpp"

#include <fmt/core.h>

#include "tests/model/checker/source_places.hpp"

namespace landfall::model {
namespace {

constexpr size_t kStepsAtEachEnd = 40;

/// In the order of Operation.
constexpr const char* kOperationNames[] = {
    "load",    "load_acquire", "load_seq_cst", "store",    "release_store", "store_seq_cst",
    "update",  "cmpxchg",      "no barrier",   "loadload", "loadstore",     "storestore",
    "acquire", "release",      "fence",        "take",     "give",
};

std::string effect_of(const Step& step) {
  std::string text = kOperationNames[static_cast<size_t>(step.operation)];
  if (step.loaded) {
    text += fmt::format(" {:#x}{}", *step.loaded, step.is_stale ? " (STALE)" : "");
  }
  if (step.stored) {
    text += fmt::format("{} {:#x}", step.loaded ? " to" : "", *step.stored);
  }
  return text;
}

}  // namespace

std::string describe(const std::vector<Step>& steps) {
  std::vector<Step> shown;
  std::vector<CodeAddress> sites;
  for (const Step& step : steps) {
    // A spin is shown once.
    if (shown.empty() || shown.back().site != step.site || effect_of(shown.back()) != effect_of(step)) {
      shown.push_back(step);
    }
  }
  const bool is_cut = shown.size() > 2 * kStepsAtEachEnd;
  if (is_cut) {
    shown.erase(shown.begin() + kStepsAtEachEnd, shown.end() - kStepsAtEachEnd);
  }
  sites.reserve(shown.size());
  for (const Step& step : shown) {
    sites.push_back(step.site);
  }
  const std::vector<SourcePlace> places = find_source_places(sites);
  std::string text;
  for (size_t index = 0; index < shown.size(); index++) {
    text += is_cut && index == kStepsAtEachEnd ? "  ...\n" : "";
    text += fmt::format("  thread {}  {:<30} {:<22} {}\n", shown[index].thread, effect_of(shown[index]),
                        places[index].function, places[index].line);
  }
  return text;
}

}  // namespace landfall::model
