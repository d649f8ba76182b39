// The LockWord protocol. Any thread may inflate any word, so even the owner of a thin lock changes it only by
// compare-and-exchange, and looks again when that fails.

#include "share/runtime/monitors.hpp"

#include <algorithm>

#include "share/runtime/exceptions.hpp"
#include "share/runtime/inflated_monitor.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/parking.hpp"

namespace landfall {
namespace {

using State = LockWord::State;

/// Long enough for a short critical section on another processor, so that it ends without inflation.
constexpr uint32_t kThinSpins = 32;

/// The acquire makes the fields of a monitor that the word names visible.
LockWord word_of(const Object* object) {
  return AtomicAccess::load_acquire(&object->lock_word);
}

bool replace_word(Object* object, LockWord expected, LockWord desired) {
  return AtomicAccess::cmpxchg(&object->lock_word, expected, desired, MemoryOrder::AcquireRelease) == expected;
}

InflatedMonitor& monitor_of(LockWord word) {
  return InflatedMonitor::at(word.payload());
}

InflatedMonitor& inflate(Object* object) {
  while (true) {
    const LockWord word = word_of(object);
    if (word.state() == State::Inflated) {
      return monitor_of(word);
    }
    InflatedMonitor& monitor = word.state() == State::Thin
                                   ? InflatedMonitor::allocate(object, word.owner(), word.recursions(), 0)
                                   : InflatedMonitor::allocate(object, 0, 0, word.payload());
    if (replace_word(object, word, LockWord::inflated(monitor.index()))) {
      return monitor;
    }
    monitor.abandon();
  }
}

void require_owner(Object* object) {
  if (!Monitors::is_held(object)) {
    throw_new(errors::kIllegalMonitorStateException, "current thread is not owner");
  }
}

void notify_waiters(Object* object, bool all) {
  require_owner(object);
  // Nobody waits in a thin lock.
  if (const LockWord word = word_of(object); word.state() == State::Inflated) {
    monitor_of(word).notify(all);
  }
}

}  // namespace

bool Monitors::try_enter(Object* object) {
  const uint32_t self = JavaThread::current().lock_owner();
  while (true) {
    const LockWord word = word_of(object);
    if (word.state() == State::Inflated) {
      return monitor_of(word).try_enter(self);
    }
    const bool is_thin = word.state() == State::Thin;
    if (is_thin && word.owner() != self) {
      return false;
    }
    const bool fits_in_word = is_thin ? word.recursions() < LockWord::kMaxRecursions : word.payload() == 0;
    if (!fits_in_word) {
      return inflate(object).try_enter(self);
    }
    if (replace_word(object, word, LockWord::thin(self, is_thin ? word.recursions() + 1 : 0))) {
      return true;
    }
  }
}

void Monitors::enter(Handle object) {
  for (uint32_t spin = 0; !try_enter(object.get()); spin++) {
    if (spin == kThinSpins || word_of(object.get()).state() == State::Inflated) {
      inflate(object.get()).enter_contended(JavaThread::current());
      return;
    }
    OrderAccess::spin_pause();
  }
}

bool Monitors::exit(Object* object) {
  const uint32_t self = JavaThread::current().lock_owner();
  while (true) {
    const LockWord word = word_of(object);
    if (word.state() == State::Inflated) {
      InflatedMonitor& monitor = monitor_of(word);
      if (monitor.owner() != self) {
        return false;
      }
      monitor.exit(self);
      return true;
    }
    if (word.state() != State::Thin || word.owner() != self) {
      return false;
    }
    const LockWord released =
        word.recursions() == 0 ? LockWord::unlocked() : LockWord::thin(self, word.recursions() - 1);
    if (replace_word(object, word, released)) {
      return true;
    }
  }
}

InflatedMonitor& Monitors::inflated(Object* object) {
  return inflate(object);
}

uint32_t Monitors::owner_of(Object* object) {
  const LockWord word = word_of(object);
  if (word.state() == State::Inflated) {
    return monitor_of(word).owner();
  }
  return word.state() == State::Thin ? word.owner() : 0;
}

bool Monitors::is_held(Object* object) {
  return owner_of(object) == JavaThread::current().lock_owner();
}

void Monitors::enter_from_jni(Handle object) {
  // Recorded first, so that running out of memory leaves nothing locked.
  JavaThread::current().jni_monitors().push_back(object.get());
  enter(object);
}

bool Monitors::exit_from_jni(Object* object) {
  std::vector<Object*>& entered = JavaThread::current().jni_monitors();
  if (const auto entry = std::find(entered.rbegin(), entered.rend(), object); entry != entered.rend()) {
    entered.erase(std::next(entry).base());
  }
  return exit(object);
}

void Monitors::exit_all_from_jni() {
  std::vector<Object*>& entered = JavaThread::current().jni_monitors();
  for (Object* const object : entered) {
    exit(object);
  }
  entered.clear();
}

void Monitors::wait(Handle object, int64_t milliseconds) {
  if (milliseconds < 0) {
    throw_new(errors::kIllegalArgumentException, "timeout value is negative");
  }
  require_owner(object.get());
  JavaThread& thread = JavaThread::current();
  const bool was_notified = !thread.is_interrupted() &&
                            inflate(object.get()).wait(thread, milliseconds) == InflatedMonitor::WaitResult::Notified;
  throw_if_stopped(thread);
  if (!was_notified && thread.take_interrupt()) {
    throw_new(errors::kInterruptedException);
  }
}

void Monitors::lend(Handle object) {
  constexpr int64_t kMilliseconds = 2;
  JavaThread& thread = JavaThread::current();
  inflate(object.get()).wait(thread, kMilliseconds);
  throw_if_stopped(thread);
}

void Monitors::notify(Object* object) {
  notify_waiters(object, false);
}

void Monitors::notify_all(Object* object) {
  notify_waiters(object, true);
}

int32_t Monitors::identity_hash(Object* object) {
  while (true) {
    const LockWord word = word_of(object);
    if (word.state() != State::Unlocked) {
      InflatedMonitor& monitor = inflate(object);
      const uint32_t hash = monitor.hash();
      return static_cast<int32_t>(hash != 0 ? hash : monitor.set_hash(JavaThread::current().next_hash()));
    }
    if (word.payload() != 0) [[likely]] {
      return static_cast<int32_t>(word.payload());
    }
    const uint32_t hash = JavaThread::current().next_hash();
    if (replace_word(object, word, LockWord::unlocked(hash))) {
      return static_cast<int32_t>(hash);
    }
  }
}

void Monitors::deflate_idle() {
  InflatedMonitor::deflate_idle();
}

void Monitors::sweep(WeakRootVisitor& visitor) {
  InflatedMonitor::sweep(visitor);
}

}  // namespace landfall
