#pragma once

#include <string>
#include <string_view>

#include "tools/landfall/diverge/listing.hpp"

namespace landfall::tool {

/// `Main.sum (Main.java:12), bytecode 7: ladd`
std::string describe_place(const TracedInstruction& instruction);

/// Indented lines with the instruction that differs, and what it did on each side.
std::string describe_parting(const Parting& parting, std::string_view reference_name, std::string_view port_name);

}  // namespace landfall::tool
