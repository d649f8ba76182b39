#pragma once

#include <map>
#include <optional>

#include "tools/landfall/build.hpp"
#include "tools/landfall/ladder/step.hpp"

namespace landfall::tool {

inline constexpr const char* kBarriersHeader = "cpu_order_access.hpp";
inline constexpr const char* kAtomicsHeader = "cpu_atomic_access.hpp";
inline constexpr const char* kCopyHeader = "cpu_copy.hpp";
inline constexpr const char* kSignalContextHeader = "os_cpu_signal_context.hpp";
inline constexpr const char* kInstructionCacheHeader = "os_cpu_instruction_cache.hpp";

/// Some tests of one of the port's GoogleTest programs, as one check.
struct UnitTests {
  std::string name;
  std::string program;
  std::string filter;
  std::string file;  ///< What to mend if one fails.
};

/// A port's configured build, and the ways of using it that the steps share.
class Workbench {
 public:
  /// Throws Error if the port cannot be configured. `port_options` are the words that gave `configuration`.
  Workbench(const fs::path& root, Configuration configuration, Words port_options, bool without_vm);

  const CheckContext& context() const { return context_; }
  const Configuration& configuration() const { return configuration_; }
  const Words& port_options() const { return port_options_; }
  const Build& build() const { return build_; }
  const PortBuild& port_build() const { return port_build_; }

  /// Whether the checks that need the VM are to be left out.
  bool is_without_vm() const { return without_vm_; }

  /// This machine's own build, configured, for the checks that run here whatever the port is.
  Build host_build() const;

  /// Why no program of the port can be run here; empty if one can.
  std::string reason_not_to_run() const;

  /// Builds a target, once. A failure names the source at fault and shows the compiler's words.
  std::optional<CheckResult> failure_to_build(const Build& build, const std::string& target, bool tests = true);

  CheckResult run(const UnitTests& tests);

  /// Runs a program of the build's folder `tests`, with a time limit. `command` becomes the words that repeat it.
  Outcome run_program(const std::string& name, const Words& arguments, Words& command) const;

 private:
  CheckResult explain_build_failure(const fs::path& folder, const Outcome& outcome) const;
  std::string first_header_that_fails() const;

  Configuration configuration_;
  Words port_options_;
  bool without_vm_;
  Build build_;
  PortBuild port_build_;
  CheckContext context_;
  std::map<fs::path, std::optional<CheckResult>> built_;
};

/// The verdict on a GoogleTest program that was run with --gtest_fail_fast.
CheckResult judge_unit_tests(const Outcome& outcome);

}  // namespace landfall::tool
