// OpenJDK's own lists of tests that are not to be relied on, the ProblemList.txt in each root of its tests.
#pragma once

#include <string_view>
#include <vector>

#include "tools/landfall/conformance/known_failures.hpp"

namespace landfall::tool {

/// The tests that the list in `tests`/`root_folder` names for every CPU of `port`'s system, as flaky. An entry for one
/// CPU is about HotSpot's port to it, and one for a single description must not excuse the rest of its file, so both
/// are left out.
std::vector<KnownFailure> read_problem_list(const fs::path& tests, std::string_view root_folder, std::string_view port);

}  // namespace landfall::tool
