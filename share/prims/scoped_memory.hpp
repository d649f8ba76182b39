#pragma once

#include "share/objects/handles.hpp"

namespace landfall {

/// Waits for the threads that are between their check that a memory scope is open and the access that the check guards.
/// The scope already refuses new accesses. Stops the world, so every check that comes later sees that.
void await_scope_unused(Handle scope);

}  // namespace landfall
