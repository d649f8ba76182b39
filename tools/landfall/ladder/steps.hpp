#pragma once

#include <span>

#include "tools/landfall/ladder/workbench.hpp"

namespace landfall::tool {

/// One rung of the ladder.
struct Step {
  std::string name;
  std::string title;
  CheckResults (*run)(Workbench& bench);
  Words headers{};                 ///< Those that a port writes for it.
  Words rests_on{};                ///< Steps whose faults would make this one fail too.
  bool needs_vm = false;           ///< Such a step is slow, and is left out after any failure.
  bool reads_description = false;  ///< No other step runs generated code.
};

/// From the bottom up.
std::span<const Step> ladder_steps();

/// The step that the user means by its name, its title or a word of its title.
const Step& find_step(const std::string& typed);

// The steps that need only the port layer.
CheckResults run_toolchain_step(Workbench& bench);
CheckResults run_abi_step(Workbench& bench);
CheckResults run_arithmetic_step(Workbench& bench);
CheckResults run_atomics_step(Workbench& bench);
CheckResults run_barriers_step(Workbench& bench);
CheckResults run_copy_step(Workbench& bench);
CheckResults run_signals_step(Workbench& bench);

// Those that run Java on the zero engine.
CheckResults run_boot_step(Workbench& bench);
CheckResults run_threads_step(Workbench& bench);
CheckResults run_conformance_step(Workbench& bench);

// Those of the CPU's description.
CheckResults run_assembler_step(Workbench& bench);
CheckResults run_templates_step(Workbench& bench);
CheckResults run_compiler_step(Workbench& bench);

}  // namespace landfall::tool
