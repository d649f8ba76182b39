#include "share/runtime/monitors.hpp"

#include "share/runtime/inflated_monitor.hpp"
#include "tests/model/models/java_threads.hpp"
#include "tests/model/models/models.hpp"

namespace landfall::model {
namespace {

/// The plain fields race unless the lock both excludes and orders.
struct Guarded {
  // The table of monitors grows once, here, rather than in each execution.
  Guarded() { InflatedMonitor::allocate(nullptr, 0, 0, 0); }

  // These two go as the engine's handlers do.
  void lock() {
    if (!Monitors::try_enter_thin(object, JavaThread::current().lock_owner())) {
      Monitors::enter(Handle(&object));
    }
  }

  void unlock() const {
    require(Monitors::try_exit_thin(object, JavaThread::current().lock_owner()) || Monitors::exit(object),
            "the owner can release its lock");
  }

  void count() {
    lock();
    counter++;
    unlock();
  }

  void require_count(int expected) const {
    require(counter == expected, "no update is lost");
    require(Monitors::owner_of(object) == 0, "the lock ends up free");
  }

  Object* object = new Object{LockWord::unlocked(), {}};
  int counter = 0;
  int32_t hashes[2] = {};
};

Scenario waiting(int64_t milliseconds) {
  auto* const guarded = new Guarded;
  const auto wait = [=] {
    guarded->lock();
    guarded->lock();
    if (guarded->counter == 0) {
      Monitors::wait(Handle(&guarded->object), milliseconds);
      require(milliseconds != 0 || guarded->counter == 1, "only a notification ends the wait");
    }
    guarded->unlock();
    guarded->counter++;
    guarded->unlock();
  };
  const auto notify = [=] {
    guarded->lock();
    guarded->counter++;
    Monitors::notify(guarded->object);
    guarded->unlock();
  };
  return {{running_java_thread(wait), running_java_thread(notify)}, [=] { guarded->require_count(2); }};
}

}  // namespace

Scenario contended_lock() {
  auto* const guarded = new Guarded;
  const auto count_twice = [=] {
    guarded->lock();
    guarded->count();
    guarded->counter++;
    guarded->unlock();
  };
  const auto count = [=] {
    guarded->count();
    guarded->count();
  };
  return {{running_java_thread(count_twice), running_java_thread(count)}, [=] { guarded->require_count(4); }};
}

Scenario three_contenders() {
  auto* const guarded = new Guarded;
  const auto count = [=] { guarded->count(); };
  return {{running_java_thread(count), running_java_thread(count), running_java_thread(count)},
          [=] { guarded->require_count(3); }};
}

Scenario hash_of_locked_object() {
  auto* const guarded = new Guarded;
  const auto hash_inside = [=] {
    guarded->lock();
    guarded->counter++;
    guarded->hashes[0] = Monitors::identity_hash(guarded->object);
    guarded->unlock();
  };
  const auto hash_outside = [=] {
    guarded->hashes[1] = Monitors::identity_hash(guarded->object);
    guarded->count();
  };
  return {{running_java_thread(hash_inside), running_java_thread(hash_outside)}, [=] {
            guarded->require_count(2);
            require(guarded->hashes[0] == guarded->hashes[1], "an object has one hash");
            Monitors::deflate_idle();
            require(guarded->object->lock_word == LockWord::unlocked(guarded->hashes[0]), "deflation keeps the hash");
          }};
}

Scenario wait_and_notify() {
  return waiting(0);
}

Scenario notify_against_timeout() {
  return waiting(1);
}

}  // namespace landfall::model
