// Litmus tests: a few threads, and an outcome that a promise forbids.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/landfall/object_checks/sequences.hpp"

namespace landfall::tool::object_checks {

struct LitmusStep {
  enum class Role {
    Load,
    Store,
    Between,  ///< Stands between two accesses. Its own access, if it has one, is to a location of its own.
  };

  Role role = Role::Between;
  char location = 'z';
  std::optional<int> loads{};  ///< The value that it loads in the outcome.
  std::optional<int> stores{};
  /// The instructions under test. Without any, the step is a plain access, or between accesses the CPU's full barrier.
  const Sequence* subject = nullptr;
};

using LitmusThread = std::vector<LitmusStep>;

struct LitmusTest {
  /// The last value of each location that is stored to more than once.
  std::map<char, int> final_values() const;

  /// The threads and the outcome, for a reader.
  Words describe() const;

  std::string shape;
  std::string broken_promise;  ///< What it means if the outcome is allowed.
  std::vector<LitmusThread> threads;
  bool tests_indivisibility = false;
};

struct LitmusCase {
  LitmusTest test;
  std::optional<LitmusTest> control;  ///< The same with plain accesses and no barrier in the place of the subjects.
};

/// The tests of one promise. Threads other than the subject's have the CPU's full barrier, so a failure is the
/// subject's own. Only `thoroughly` adds more than one shape for each order.
std::vector<LitmusCase> cases_for(const Promise& promise, const Sequence& subject, bool thoroughly);

/// The tests that sequentially consistent loads and stores fall into one order.
std::vector<LitmusCase> sequential_cases(const Sequence& load, const Sequence& store, bool thoroughly);

}  // namespace landfall::tool::object_checks
