// What the steps that run Java share.
#pragma once

#include "tools/landfall/ladder/workbench.hpp"

namespace landfall::tool {

/// Nothing if the image in `build` is up to date; otherwise why Java cannot be run.
std::optional<CheckResult> obstacle_to_java(Workbench& bench, const Build& build, bool tests);

/// With a time limit.
Outcome run_java(const Workbench& bench, const Build& build, const Words& arguments);

/// Has `landfall conformance` run these tests of the suite `quick`. No `tests` are all of them; that run shows its
/// progress and reports where that command would.
CheckResult run_java_tests(const Workbench& bench, const Build& build, const std::string& name,
                           const std::string& vm_options, const Words& tests);

/// As many as a check's evidence should have.
Words first_lines_of(const std::string& text);

}  // namespace landfall::tool
