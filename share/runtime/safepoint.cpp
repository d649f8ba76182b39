// Stopping the world.
//
// The stopper publishes itself and then reads each thread's `is_running_`; a thread sets `is_running_` and then reads
// the stopper. With a full fence on both sides, either the stopper sees the thread running and arms its poll, or the
// thread sees the stopper and waits. Becoming safe is only a release store, so the stopper looks again rather than
// count on being told.

#include "share/runtime/safepoint.hpp"

#include <algorithm>
#include <cassert>
#include <condition_variable>
#include <utility>

#include "share/gc/heap.hpp"
#include "share/port/os_process.hpp"
#include "share/runtime/exceptions.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/suspension.hpp"
#include "share/runtime/thread_record.hpp"
#include "share/utilities/log.hpp"

namespace landfall {
namespace {

constexpr uint32_t kSpins = 200;
constexpr int64_t kFirstNapNanos = 20'000;
constexpr int64_t kLongestNapNanos = 1'000'000;

/// Where threads wait while the world is stopped.
struct Gate {
  struct Waiter {
    JavaThread* thread;
    Waiter* next;
  };

  std::mutex mutex;
  std::condition_variable opened;
  Waiter* waiters = nullptr;
  /// Ends the stopper's nap early.
  os::Parker arrival;
  int64_t stop_began = 0;
  int64_t stop_reached = 0;
};

/// Never destroyed: daemon threads wait here while the process exits.
Gate& gate = *new Gate;

constinit JavaThread* stopper = nullptr;
constinit bool stressing = false;

bool must_wait(const JavaThread& thread) {
  const JavaThread* const current_stopper = AtomicAccess::load_acquire(&stopper);
  return current_stopper != nullptr && current_stopper != &thread;
}

void await_safe(const JavaThread& thread) {
  for (uint32_t spin = 0; spin < kSpins && !thread.is_safe(); spin++) {
    OrderAccess::spin_pause();
  }
  for (int64_t nap = kFirstNapNanos; !thread.is_safe(); nap = std::min(2 * nap, kLongestNapNanos)) {
    gate.arrival.park_for(nap);
  }
}

bool is_logged() {
  return log_enabled(LogTag::Safepoint, LogLevel::Info);
}

}  // namespace

void Safepoint::become_safe(JavaThread& thread) {
  assert(!thread.is_safe());
  AtomicAccess::release_store(&thread.is_running_, 0);
}

void Safepoint::become_running(JavaThread& thread) {
  [[maybe_unused]] const uint32_t was_running = AtomicAccess::xchg(&thread.is_running_, 1);
  assert(was_running == 0);
  if (must_wait(thread)) [[unlikely]] {
    wait_for_restart(thread);
  }
}

/// The stopper itself makes the waiters running again, so each gets as far as its next poll before the next stop.
void Safepoint::wait_for_restart(JavaThread& thread) {
  std::unique_lock lock(gate.mutex);
  if (!must_wait(thread)) {
    return;
  }
  Gate::Waiter waiter{.thread = &thread, .next = gate.waiters};
  gate.waiters = &waiter;
  become_safe(thread);
  gate.arrival.unpark();
  gate.opened.wait(lock, [&thread] { return !thread.is_safe(); });
}

void Safepoint::process(JavaThread& thread) {
  // Whoever arms the poll has made its request first, so a request is either seen below or arms the poll again.
  if (is_stressing()) {
    Heap::stress();
  } else {
    thread.stack().disarm_poll();
  }
  if (must_wait(thread)) {
    thread.record().is_resting = true;
    wait_for_restart(thread);
    thread.record().is_resting = false;
  }
  rest_while_suspended(thread);
  if (thread.has_async_exception()) {
    throw_object(std::exchange(thread.async_exception_, nullptr));
  }
}

void Safepoint::start_stress() {
  const StopTheWorld world;
  AtomicAccess::store(&stressing, true);
  for (JavaThread* const thread : world.threads()) {
    thread->stack().arm_poll();
  }
}

bool Safepoint::is_stressing() {
  return AtomicAccess::load(&stressing);
}

void Safepoint::stop_others(JavaThread& thread) {
  gate.stop_began = is_logged() ? os::monotonic_nanos() : 0;
  {
    const std::scoped_lock lock(gate.mutex);
    AtomicAccess::release_store_fence(&stopper, &thread);
  }
  for (JavaThread* const other : ThreadList::all()) {
    if (other != &thread && !other->is_safe()) {
      other->stack().arm_poll();
    }
  }
  for (const JavaThread* const other : ThreadList::all()) {
    if (other != &thread) {
      await_safe(*other);
    }
  }
  gate.stop_reached = gate.stop_began != 0 ? os::monotonic_nanos() : 0;
}

void Safepoint::restart_others() {
  {
    const std::scoped_lock lock(gate.mutex);
    AtomicAccess::release_store(&stopper, nullptr);
    for (const Gate::Waiter* waiter = std::exchange(gate.waiters, nullptr); waiter != nullptr; waiter = waiter->next) {
      AtomicAccess::release_store(&waiter->thread->is_running_, 1);
    }
  }
  gate.opened.notify_all();
  if (gate.stop_began != 0) {
    const int64_t now = os::monotonic_nanos();
    log_message(LogTag::Safepoint, LogLevel::Info, "Reaching safepoint: {} ns, At safepoint: {} ns, Total: {} ns",
                gate.stop_reached - gate.stop_began, now - gate.stop_reached, now - gate.stop_began);
  }
}

SafeRegion::SafeRegion() : thread_(JavaThread::current()) {
  Safepoint::become_safe(thread_);
}

SafeRegion::~SafeRegion() {
  Safepoint::become_running(thread_);
}

StopTheWorld::StopTheWorld() {
  assert(!JavaThread::current().is_safe());
  Safepoint::stop_others(JavaThread::current());
}

StopTheWorld::~StopTheWorld() {
  Safepoint::restart_others();
}

std::span<JavaThread* const> StopTheWorld::threads() const {
  return ThreadList::all();
}

}  // namespace landfall
