// A climb as text and as JSON. docs/porting.md describes the JSON.
#pragma once

#include "tools/landfall/ladder/ladder.hpp"

namespace landfall::tool {

/// The step's line, and under it whatever failed, could not be checked or gave a hint; with `verbose`, every check.
std::string format_step(const StepResult& result, bool verbose);

std::string format_next_action(const NextAction& next);

std::string climb_as_json(const Climb& climb);

/// The JSON of `climb`, with the steps that it did not include taken from `earlier`, which may be anything.
std::string merged_climb_json(const Climb& climb, const std::string& earlier);

}  // namespace landfall::tool
