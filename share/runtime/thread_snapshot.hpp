#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "share/runtime/java_frames.hpp"
#include "share/runtime/lock_stack.hpp"
#include "share/runtime/stack_trace.hpp"

namespace landfall {

class JavaThread;
struct Class;

// What threads are doing. Everything here requires a stopped world, and its raw references last no longer.

struct StackSnapshot {
  struct Lock {
    Object* object;
    /// An index into `frames`, or -1 for a monitor that native code entered.
    int32_t depth;
  };

  StackSnapshot() = default;

  /// Takes at most `max_depth` frames of the platform thread, which may also be the current one in a running world.
  explicit StackSnapshot(JavaThread& thread, size_t max_depth = SIZE_MAX);

  /// Of a VirtualThread, mounted or not.
  static StackSnapshot of_virtual_thread(Object* thread_object);

  /// Lets `frames` outlast the stopped world.
  void keep_classes_alive(LocalList& roots) const;

  /// Newest first, without hidden frames unless -XX:+ShowHiddenFrames is given.
  std::vector<StackEntry> frames;
  /// Newest first, without the monitor that the thread is blocked on or has released to wait in.
  std::vector<Lock> locks;

 private:
  /// The offsets of `held` count from `origin`.
  void add(JavaFrames cursor, const Slot* origin, std::span<const HeldLock> held, const Object* awaited,
           size_t max_depth);
  /// Of the virtual thread that `thread` carries, or of what lies under that.
  void add(JavaThread& thread, bool of_virtual_thread, size_t max_depth);
};

/// The thread on which the continuation of a VirtualThread is mounted, or null.
JavaThread* carrier_of(Object* virtual_thread);

/// The object whose monitor an unmounted VirtualThread is blocked on or waits in, or null.
Object* monitor_awaited_by(Object* virtual_thread);

/// What a thread is blocked on, waits in or is parked for.
struct Obstacle {
  Object* object = nullptr;
  /// The java.lang.Thread that holds the monitor or the ownable synchronizer, if any.
  Object* owner = nullptr;
};

/// Finds the obstacles of many threads in time proportional to their number.
class Obstacles {
 public:
  Obstacles();

  Obstacle of(const JavaThread& thread) const;

  /// The cycles of threads that each wait for the next. Without `with_synchronizers` only monitors count.
  std::vector<std::vector<JavaThread*>> deadlocks(bool with_synchronizers) const;

 private:
  /// The thread that `thread` cannot go on without, or null.
  JavaThread* blocker_of(const JavaThread& thread, bool with_synchronizers) const;

  /// Indexed by lock owner.
  std::vector<JavaThread*> threads_;
};

/// Whether the thread is running a JNI function.
bool is_in_native_code(JavaThread& thread);

/// AbstractOwnableSynchronizer, or null if it has not been loaded.
const Class* ownable_synchronizer_class();

/// The exclusive owner of an AbstractOwnableSynchronizer; null for any other object.
Object* synchronizer_owner(Object* object);

}  // namespace landfall
