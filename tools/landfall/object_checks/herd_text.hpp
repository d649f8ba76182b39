#pragma once

#include <optional>
#include <string>

#include "tools/landfall/object_checks/litmus.hpp"

namespace landfall::tool::object_checks {

/// The test as herd7 reads it, without its first line. There is none if the model lacks one of its instructions.
std::optional<std::string> herd_text(const Family& family, const LitmusTest& test);

}  // namespace landfall::tool::object_checks
