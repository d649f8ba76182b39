#pragma once

#include <string>

#include "share/objects/attributes.hpp"

namespace landfall {

/// A line for each frame of a StackMapTable attribute, as a VerifyError shows them. The attribute may be malformed.
std::string list_stack_map_table(Bytes attribute);

}  // namespace landfall
