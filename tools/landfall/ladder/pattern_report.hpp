// What tools/check_patterns prints, as the ladder's checks.
#pragma once

#include "tools/landfall/object_checks/object_checks.hpp"
#include "tools/landfall/process.hpp"

namespace landfall::tool {

class PatternReport {
 public:
  /// `description` is the file that was checked, relative to the checkout.
  PatternReport(const Outcome& outcome, std::string description);

  /// Whether each pattern does what the zero engine does.
  CheckResult values() const;

  /// Whether the engine can start, and what is still left to the zero engine. `weights` is the text of
  /// tools/pattern_weights/weights.txt.
  CheckResult coverage(const std::string& weights, bool has_long_words) const;

  /// Nothing else is known of it then.
  bool lacks_roles() const { return lack_.find("roles") != std::string::npos; }

  const std::vector<EmittedProbe>& probes() const { return probes_; }

 private:
  std::string description_;
  Outcome outcome_;
  /// Each is a line and its evidence.
  std::vector<Words> failures_;
  Words unchecked_;
  Words essential_;
  Words missing_;
  std::string lack_;
  std::string summary_;
  std::vector<EmittedProbe> probes_;
};

}  // namespace landfall::tool
