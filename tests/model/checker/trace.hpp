#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tests/model/checker/clock.hpp"
#include "tests/model/checker/operations.hpp"

namespace landfall::model {

struct Step {
  ThreadId thread;
  Operation operation;
  CodeAddress site;
  std::optional<uint64_t> loaded = std::nullopt;
  std::optional<uint64_t> stored = std::nullopt;
  bool is_stale = false;
};

/// A line for each step; only the first and last of a long execution.
std::string describe(const std::vector<Step>& steps);

}  // namespace landfall::model
