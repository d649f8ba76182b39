#pragma once

namespace landfall {

struct Object;

// The library keeps a thread's scoped values in the Thread and in a cache, and restores both in `finally` blocks.
// Those may themselves fail when stack or heap has run out, so the frames are the record to fall back on.
// Neither function reaches a safepoint.

/// For a StackOverflowError or OutOfMemoryError of the current thread.
void forget_scoped_values();

/// The bindings that the newest `runWith` frame of the current thread was given, or null.
Object* find_scoped_value_bindings();

}  // namespace landfall
