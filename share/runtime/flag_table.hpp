#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "share/utilities/flags.hpp"

namespace landfall {

// The -XX: options.

enum class FlagType : uint8_t { Boolean, Integer, Double, Text };

struct FlagValue {
  std::string_view name;
  FlagType type;
  std::string value;
};

/// Applies `+Name`, `-Name` or `Name=value`. Returns false for an unknown name, and throws OptionError for a known one
/// that is misused.
bool set_flag(Flags& flags, std::string_view setting);

/// The name in a setting.
std::string_view flag_name_of(std::string_view setting);

/// The flags that have an effect, and those of HotSpot whose value is a fixed fact of this VM, sorted by name.
std::vector<FlagValue> flag_values(const Flags& flags);

/// Like a row of flag_values(). A HotSpot flag that is accepted and ignored reads as it was set, and otherwise as
/// false, zero or empty.
std::optional<FlagValue> find_flag(const Flags& flags, std::string_view name);

/// How to set the flag that an unknown `name` is probably a misspelling of. Empty if there is none.
std::string suggest_flag(std::string_view name);

/// What -XX:+PrintFlagsFinal prints.
std::string describe_flags(const Flags& flags);

}  // namespace landfall
