#pragma once

#include <cstdint>

#include "share/port/os_threads.hpp"

namespace landfall {

class JavaThread;
struct Object;

/// An owner for LockWords that nobody else has. Throws std::bad_alloc, also when a LockWord could name no more.
uint32_t acquire_lock_owner();
/// It must hold no lock.
void release_lock_owner(uint32_t owner);

/// The part of a thread that others may use without keeping the thread alive. Thread.eetop points here.
///
/// Records are recycled and never freed, so waking a thread that has just ended costs its successor one spurious
/// wake-up at worst. Every waiter allows for those.
struct ThreadRecord {
  /// Throws std::bad_alloc, also when a LockWord could name no more owners.
  static ThreadRecord& acquire(JavaThread& thread);
  void release();

  /// Null unless the java.lang.Thread is alive. Reaches no safepoint.
  static ThreadRecord* of(Object* thread_object);

  /// The permit of LockSupport.park().
  os::Parker permit;
  /// Ends every other wait: for a monitor, a notification, a sleep's end or resume().
  os::Parker event;

  /// Stays valid while a ThreadListLock is held, if the record was found under it.
  JavaThread* thread = nullptr;
  uint32_t lock_owner = 0;
  /// For the next virtual thread that it mounts, or zero.
  uint32_t spare_lock_owner = 0;
  /// Whether it waits at a poll or in a RestRegion. Others read it only while the world is stopped.
  bool is_resting = false;
  ThreadRecord* next_free = nullptr;
};

}  // namespace landfall
