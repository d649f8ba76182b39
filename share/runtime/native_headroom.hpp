#pragma once

#include <cstddef>

namespace landfall {

/// Whether the process can take that much native memory and still have some left. A collection cannot stop half way,
/// and the JDK's libraries seldom survive a failed malloc, so what a program can ask for without bound is refused
/// early. Small requests mostly get their answer without asking the system.
bool leaves_native_headroom(size_t bytes);

/// The same for a new thread, which needs fresh address space and may have no use of what others have freed. It
/// counts on a heap of malloc's for that thread, and for each of those that have been started but have yet to run.
bool leaves_headroom_for_thread(size_t stack_bytes, size_t starting_threads);

}  // namespace landfall
