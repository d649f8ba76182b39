#pragma once

#include <optional>
#include <string_view>

#include "share/runtime/flag_table.hpp"

namespace landfall {

/// One of HotSpot's flags that tunes something which Landfall does not have, with the value false, zero or empty.
std::optional<FlagValue> find_ignored_flag(std::string_view name);

std::vector<FlagValue> all_ignored_flags();

}  // namespace landfall
