#pragma once

#include <string>
#include <vector>

#include "tools/check_patterns/rig.hpp"

namespace landfall::check_patterns {

struct Request {
  uint64_t seed = 1;
  bool prints_probes = false;
  /// Empty for all.
  std::vector<std::string> operations;
};

/// Prints what it finds, as main.cpp says. False if a pattern is wrong.
bool check_chosen_patterns(Rig& rig, const Request& request);

}  // namespace landfall::check_patterns
