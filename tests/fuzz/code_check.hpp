#pragma once

#include "share/code/code.hpp"

namespace landfall::fuzz {

/// Aborts unless the register code keeps the promises that the interpreter and the collector rely on: operands lie in
/// the frame, control stays on instructions, and whatever is read or scanned as a reference is one on every path.
void check_code(const Code& code);

}  // namespace landfall::fuzz
