#pragma once

#include "tools/landfall/ladder/toolchain_trial.hpp"

namespace landfall::tool {

/// A toolchain file in the making. docs/ports.md explains the keywords; what is empty is left out.
struct PortPlan {
  std::string as_toolchain_file() const;

  std::string name;
  std::string cpu;
  std::string triple;
  Words flags;
  std::string compiler;
  std::string debian_arch;
  std::string debian_suite;
  std::string debian_mirror;
  std::string sysroot;
  std::string qemu;
  TargetFacts facts;
};

/// Fills in what the user has left open, so that a trial program builds and runs. The `qemu` "none" asks for no run.
/// Writes nothing in the checkout. Throws Error if no choice works.
PortPlan complete_plan(const fs::path& root, PortPlan wishes);

}  // namespace landfall::tool
