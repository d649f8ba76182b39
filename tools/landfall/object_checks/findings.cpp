#include "tools/landfall/object_checks/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace landfall::tool::object_checks {

void Findings::fault(const std::string& primitive, const std::string& problem, const Words& evidence) {
  faults_.push_back({primitive, problem, evidence});
}

void Findings::doubt(const std::string& primitive, const std::string& problem, const Words& evidence) {
  doubts_.push_back({primitive, problem, evidence});
}

CheckResult Findings::result(const std::string& name, const std::string& shown, const std::string& file) const {
  CheckResult result{.name = name, .reason = shown};
  if (!faults_.empty()) {
    result.verdict = CheckVerdict::Failed;
    result.file = file;
    describe(faults_, result);
  } else if (!doubts_.empty()) {
    result.verdict = CheckVerdict::NotCheckable;
    describe(doubts_, result);
  }
  return result;
}

void Findings::describe(const std::vector<Finding>& findings, CheckResult& result) {
  constexpr size_t kMostInFull = 3;
  constexpr size_t kMostNamed = 6;
  std::set<std::string> problems;
  std::set<std::string> primitives;
  Words others;
  for (const Finding& finding : findings) {
    if (!primitives.insert(finding.primitive).second) {
      continue;
    }
    if (problems.size() == kMostInFull || !problems.insert(finding.problem).second) {
      others.push_back(finding.primitive);
      continue;
    }
    const std::string line = finding.primitive + (finding.primitive.empty() ? "" : ": ") + finding.problem;
    if (problems.size() == 1) {
      result.reason = line;
    } else {
      result.details.push_back(line);
    }
    for (const std::string& evidence : finding.evidence) {
      result.details.push_back("  " + evidence);
    }
  }
  if (!others.empty()) {
    const size_t named = std::min(others.size(), kMostNamed);
    result.details.push_back(
        fmt::format("also {}{}", fmt::join(others.begin(), others.begin() + named, "; "),
                    named < others.size() ? fmt::format("; and {} more", others.size() - named) : ""));
  }
}

}  // namespace landfall::tool::object_checks
