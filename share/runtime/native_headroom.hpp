#pragma once

#include <cstddef>

namespace landfall {

/// Whether the process can take that much native memory and still have some left. A collection cannot stop half way,
/// and the JDK's libraries seldom survive a failed malloc, so what a program can ask for without bound is refused
/// early. Small requests mostly get their answer without asking the system.
bool leaves_native_headroom(size_t bytes);

}  // namespace landfall
