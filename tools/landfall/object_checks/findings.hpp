#pragma once

#include <string>
#include <vector>

#include "tools/landfall/ladder/step.hpp"

namespace landfall::tool::object_checks {

/// Gathers what one check finds in many primitives, most of which share their faults, into one short answer.
class Findings {
 public:
  void fault(const std::string& primitive, const std::string& problem, const Words& evidence = {});

  /// Something that could not be judged.
  void doubt(const std::string& primitive, const std::string& problem, const Words& evidence = {});

  /// Failed if there is a fault; else not checkable if there is a doubt; else passed, for the reason `shown`.
  CheckResult result(const std::string& name, const std::string& shown, const std::string& file) const;

 private:
  struct Finding {
    std::string primitive;
    std::string problem;
    Words evidence;
  };

  static void describe(const std::vector<Finding>& findings, CheckResult& result);

  std::vector<Finding> faults_;
  std::vector<Finding> doubts_;
};

}  // namespace landfall::tool::object_checks
