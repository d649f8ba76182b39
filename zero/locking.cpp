#include "share/runtime/continuations.hpp"
#include "share/runtime/monitors.hpp"
#include "zero/activation.hpp"
#include "zero/detours.hpp"

namespace landfall::zero {
namespace {

void push_lock(const Activation& at, Object* object) {
  at.thread().locks().push({object, at.thread().stack().offset_of(at.frame())});
}

void enter_newest_lock(LockStack& locks) {
  try {
    Monitors::enter(Handle(&locks.newest().object));
  } catch (...) {
    locks.pop();
    throw;
  }
}

}  // namespace

void lock_for_frame(const Activation& at, Object* object) {
  push_lock(at, object);
  enter_newest_lock(at.thread().locks());
}

void enter_monitor(const Activation& at) {
  if (at.reference() == nullptr) {
    return at.raise(errors::kNullPointerException);
  }
  push_lock(at, at.reference());
  const Continuations::Entry entry = Continuations::enter_monitor_or_unmount(at.thread());
  if (entry == Continuations::Entry::Unmounted) {
    return;
  }
  if (entry == Continuations::Entry::MustBlock) {
    enter_newest_lock(at.thread().locks());
  }
  at.finish();
}

/// A frame may release its locks in any order, but no other frame's (JVMS 2.11.10).
void exit_monitor(const Activation& at) {
  Object* const object = at.reference();
  if (object == nullptr) {
    return at.raise(errors::kNullPointerException);
  }
  LockStack& locks = at.thread().locks();
  const uint32_t frame_offset = at.thread().stack().offset_of(at.frame());
  for (HeldLock* lock = &locks.newest(); lock->frame_offset == frame_offset; --lock) {
    if (lock->object == object) {
      locks.erase(lock);
      if (Monitors::exit(object)) {
        return at.finish();
      }
      break;
    }
  }
  at.raise(errors::kIllegalMonitorStateException);
}

unsigned release_frame_locks(JavaThread& thread) {
  LockStack& locks = thread.locks();
  const uint32_t frame_offset = thread.stack().offset_of(thread.stack().top().frame);
  unsigned released = 0;
  for (; locks.newest().frame_offset == frame_offset; ++released) {
    Monitors::exit(locks.newest().object);
    locks.pop();
  }
  return released;
}

}  // namespace landfall::zero
