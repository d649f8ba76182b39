#pragma once

// A stateless model checker for code that is written against AtomicAccess and OrderAccess.
// docs/internals/model-checking.md says what it covers.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/model/checker/operations.hpp"

namespace landfall::model {

struct Scenario {
  /// At most three.
  std::vector<std::function<void()>> threads;
  /// Runs when all threads have ended.
  std::function<void()> finally = [] {};
};

/// Builds the shared state, with `new`, and says what the threads do. Memory is put back before each execution and
/// freed at the end, the VM's statics included.
using Model = Scenario (*)();

/// For a model: fails the execution unless the condition holds.
void require(bool condition, const char* claim);

/// For a model: lets another thread run. A loop that waits without a bound must call it.
void yield();

/// Makes the operations of one kind in one function of the checked code weaker than they are written.
struct Weakening {
  /// Without its class.
  std::string_view function;
  Operation operation;
  /// What a barrier becomes. An access becomes relaxed.
  Operation barrier = Operation::CompilerBarrier;
};

struct Options {
  /// The most preemptions and stale loads that one execution may have, together.
  uint32_t depth = 2;
  std::optional<Weakening> weakening = std::nullopt;
  /// Whether a load is ordered after the load that gave its address, as on every CPU but Alpha.
  bool orders_dependent_accesses = true;
};

struct Outcome {
  uint64_t executions = 0;
  /// Empty if every execution was right. Otherwise the fault, and the steps that led to it.
  std::string failure;
};

/// Runs every execution within the options, shallowest first, until one fails.
Outcome check(Model model, const Options& options);

}  // namespace landfall::model
