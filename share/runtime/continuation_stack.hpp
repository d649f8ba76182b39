#pragma once

#include <cstdint>
#include <vector>

namespace landfall {

struct FrameLayout;
union Slot;

/// A continuation that is running on a thread.
struct MountedContinuation {
  /// The frame of `Continuation.enterSpecial`, whose first argument is the Continuation. Its own frames lie above.
  Slot* base;
  /// How many of the thread's locks and JNI monitors are not its own.
  uint32_t outer_locks;
  uint32_t outer_jni_monitors;
  /// Calls of `Continuation.pin()` that have not been undone.
  uint32_t pin_count;
  bool is_virtual_thread;
};

struct FrameToPark {
  const FrameLayout* layout;
  Slot* frame;
};

/// What a thread knows of continuations.
struct ContinuationStack {
  /// Null unless the thread is running a virtual thread's continuation.
  Slot* virtual_thread_base() const {
    for (const MountedContinuation& continuation : mounted) {
      if (continuation.is_virtual_thread) {
        return continuation.base;
      }
    }
    return nullptr;
  }

  /// Outermost first.
  std::vector<MountedContinuation> mounted;
  /// The frames of the yield in progress, newest first.
  std::vector<FrameToPark> plan;
};

}  // namespace landfall
