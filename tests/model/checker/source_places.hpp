#pragma once

#include <span>
#include <string>
#include <vector>

#include "tests/model/checker/clock.hpp"

namespace landfall::model {

/// Where the checked code made a call, leaving out the inlined functions of the port layer.
struct SourcePlace {
  /// Without its class and parameters.
  std::string function;
  /// `share/gc/steal_queue.hpp:52`
  std::string line;
};

/// One for each site. Runs addr2line.
std::vector<SourcePlace> find_source_places(std::span<const CodeAddress> sites);

}  // namespace landfall::model
