#include "tools/landfall/ladder/steps.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "tools/landfall/error.hpp"

namespace landfall::tool {

std::span<const Step> ladder_steps() {
  static const std::vector<Step> kSteps{
      {.name = "toolchain", .title = "toolchain and emulator", .run = run_toolchain_step},
      {.name = "abi", .title = "libffi and the ABI", .run = run_abi_step},
      {.name = "arithmetic", .title = "arithmetic", .run = run_arithmetic_step},
      {.name = "atomics",
       .title = "atomics",
       .run = run_atomics_step,
       .headers = {kAtomicsHeader},
       .rests_on = {"barriers"}},
      {.name = "barriers", .title = "barriers", .run = run_barriers_step, .headers = {kBarriersHeader}},
      {.name = "copy",
       .title = "copy routines",
       .run = run_copy_step,
       .headers = {kCopyHeader},
       .rests_on = {"atomics"}},
      {.name = "signals",
       .title = "signals",
       .run = run_signals_step,
       .headers = {kSignalContextHeader, kInstructionCacheHeader}},
      {.name = "boot", .title = "boot", .run = run_boot_step, .needs_vm = true},
      {.name = "threads", .title = "threads and collector", .run = run_threads_step, .needs_vm = true},
      {.name = "conformance", .title = "quick conformance", .run = run_conformance_step, .needs_vm = true},
      {.name = "assembler", .title = "assembler", .run = run_assembler_step, .reads_description = true},
      {.name = "templates",
       .title = "templates",
       .run = run_templates_step,
       .rests_on = {"assembler"},
       .needs_vm = true,
       .reads_description = true},
      {.name = "compiler",
       .title = "optimizing compiler",
       .run = run_compiler_step,
       .rests_on = {"templates"},
       .needs_vm = true,
       .reads_description = true},
  };
  return kSteps;
}

const Step& find_step(const std::string& typed) {
  const Words wanted = split(lower_case(typed), " -_");
  Words names;
  for (const Step& step : ladder_steps()) {
    const Words title = split(lower_case(step.title), " ");
    const bool is_a_word = wanted.size() == 1 && wanted[0] != "and" && wanted[0] != "the" &&
                           (wanted[0] == step.name || std::ranges::count(title, wanted[0]) > 0);
    if (is_a_word || wanted == title) {
      return step;
    }
    names.push_back(step.name);
  }
  throw UsageError("no step is named '{}'; the steps are {}", typed, fmt::join(names, ", "));
}

}  // namespace landfall::tool
