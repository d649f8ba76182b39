#pragma once

#include <cstdint>
#include <optional>

#include "tools/landfall/diverge/traced_program.hpp"

namespace landfall::tool {

/// Runs a program on two VMs until it knows where they first differ, and prints that.
class DivergenceSearch {
 public:
  /// Also the command's exit status.
  enum class Finding : uint8_t { Same = 0, Divergence = 3, NotDeterministic = 4 };

  DivergenceSearch(TracedProgram& program, TracedVm reference, TracedVm port);

  Finding run();

 private:
  /// Empty if a class has been left out, and the comparison must start again.
  std::optional<Finding> compare();
  /// The runs differ somewhere from event `from` up to `to`.
  std::optional<Finding> locate(uint64_t from, uint64_t to);
  /// Whether the reference differs from its own `listing`, which starts at event `from`, in the first `length` events.
  bool report_if_unsteady(const Listing& listing, uint64_t from, uint64_t length) const;
  void report_cause_in_library(uint64_t event) const;
  void report_caveats() const;

  TracedProgram& program_;
  TracedVm reference_;
  TracedVm port_;
  /// Where the classes that have been left out asked about the port.
  Words questions_;
  bool have_other_threads_run_ = false;
};

}  // namespace landfall::tool
