#include "share/runtime/inflated_monitor.hpp"

#include <array>
#include <mutex>
#include <utility>

#include "share/runtime/java_thread.hpp"
#include "share/runtime/monitor_waiter.hpp"
#include "share/runtime/parking.hpp"
#include "share/runtime/safepoint.hpp"
#include "share/runtime/suspension.hpp"
#include "share/runtime/thread_record.hpp"
#include "share/runtime/virtual_threads.hpp"

namespace landfall {
namespace {

/// A few microseconds in all: about what sleeping and waking would cost.
constexpr uint32_t kSpinRounds = 7;

/// Monitors share the locks of their queues, which keeps them small. None is held across a safepoint.
std::mutex& queue_lock(uint32_t monitor_index) {
  struct alignas(64) Stripe {
    std::mutex mutex;
  };
  static constinit std::array<Stripe, 64> stripes;
  return stripes[monitor_index % stripes.size()].mutex;
}

void park_until_woken(const MonitorWaiter& waiter) {
  while (!waiter.is_at(MonitorWaiter::Place::Woken)) {
    const SafeRegion safe;
    waiter.thread->record().event.park();
  }
}

Object* virtual_thread_of(const MonitorWaiter& waiter) {
  return static_cast<const VirtualWaiter&>(waiter).thread_object().get();
}

/// Keeps a monitor from being deflated, and shows its object in thread dumps.
class MonitorUse {
 public:
  MonitorUse(JavaThread& thread, Object* object, uint32_t& users) : thread_(thread), users_(users) {
    AtomicAccess::add(&users_, 1U, MemoryOrder::Relaxed);
    thread_.set_awaited_object(object);
  }

  MonitorUse(const MonitorUse&) = delete;
  MonitorUse& operator=(const MonitorUse&) = delete;

  ~MonitorUse() {
    thread_.set_awaited_object(nullptr);
    AtomicAccess::add(&users_, ~0U, MemoryOrder::Relaxed);
  }

 private:
  JavaThread& thread_;
  uint32_t& users_;
};

}  // namespace

void InflatedMonitor::Queue::push_back(Waiter& waiter) {
  if (empty()) {
    first_ = waiter.next = waiter.previous = &waiter;
    return;
  }
  waiter.next = first_;
  waiter.previous = std::exchange(first_->previous, &waiter);
  waiter.previous->next = &waiter;
}

void InflatedMonitor::Queue::push_front(Waiter& waiter) {
  push_back(waiter);
  first_ = &waiter;
}

void InflatedMonitor::Queue::remove(Waiter& waiter) {
  waiter.previous->next = waiter.next;
  waiter.next->previous = waiter.previous;
  if (first_ == &waiter) {
    first_ = waiter.next == &waiter ? nullptr : waiter.next;
  }
}

/// Looks ever more rarely, so that the owner keeps the cache line.
bool InflatedMonitor::spin_until_free() const {
  for (uint32_t round = 0; round < kSpinRounds; round++) {
    if (AtomicAccess::load(&state_) == 0) {
      return true;
    }
    for (uint32_t pause = 0; pause < 1U << round; pause++) {
      OrderAccess::spin_pause();
    }
  }
  return false;
}

InflatedMonitor::Queue& InflatedMonitor::entry_queue_for(const Waiter& waiter) {
  return waiter.thread != nullptr ? entering_ : entering_unmounted_;
}

/// Either way it leaves kMustWake set if anybody is queued, which is a woken thread's duty.
bool InflatedMonitor::acquire_or_queue(Waiter& waiter, bool was_woken) {
  const std::scoped_lock lock(queue_lock(index_));
  const uint32_t owned = waiter.lock_owner | (entering_.empty() && entering_unmounted_.empty() ? 0 : kMustWake);
  uint32_t state = 0;
  do {
    state = AtomicAccess::load(&state_);
  } while (AtomicAccess::cmpxchg(&state_, state, state == 0 ? owned : state | kMustWake, MemoryOrder::Acquire) !=
           state);
  if (state == 0) {
    return true;
  }
  waiter.move_to(Waiter::Place::Entering);
  if (was_woken) {
    entry_queue_for(waiter).push_front(waiter);
  } else {
    entry_queue_for(waiter).push_back(waiter);
  }
  return false;
}

void InflatedMonitor::acquire_queued(Waiter& waiter, bool was_woken) {
  while (true) {
    while (!acquire_or_queue(waiter, was_woken)) {
      waiter.thread->set_status(ThreadStatus::Blocked);
      park_until_woken(waiter);
      was_woken = true;
    }
    if (!waiter.thread->is_suspended()) [[likely]] {
      return;
    }
    // A thread that was suspended without the monitor must not keep it from others.
    exit(waiter.lock_owner);
    rest_while_suspended(*waiter.thread);
  }
}

void InflatedMonitor::enter_contended(JavaThread& thread) {
  if (spin_until_free() && try_enter(thread.lock_owner())) {
    return;
  }
  const MonitorUse use(thread, object_, users_);
  const ThreadStatusScope blocked(thread, ThreadStatus::Blocked);
  Waiter waiter{.thread = &thread, .lock_owner = thread.lock_owner()};
  acquire_queued(waiter, false);
}

void InflatedMonitor::release_and_wake() {
  ThreadRecord* successor = nullptr;
  Object* unmounted_successor = nullptr;
  {
    const std::scoped_lock lock(queue_lock(index_));
    AtomicAccess::release_store(&state_, 0);
    for (Queue* const queue : {&entering_, &entering_unmounted_}) {
      if (queue->empty()) {
        continue;
      }
      Waiter& waiter = queue->first();
      queue->remove(waiter);
      if (waiter.thread != nullptr) {
        successor = &waiter.thread->record();
      } else {
        unmounted_successor = virtual_thread_of(waiter);
      }
      waiter.move_to(Waiter::Place::Woken);
    }
  }
  if (successor != nullptr) {
    successor->event.unpark();
  }
  if (unmounted_successor != nullptr) {
    VirtualThreads::unblock(unmounted_successor);
  }
}

// A notification that races with a timeout or an interrupt wins, so that it is never lost.
bool InflatedMonitor::stop_waiting(Waiter& waiter) {
  if (!waiter.is_at(Waiter::Place::Waiting)) {
    return true;
  }
  const std::scoped_lock lock(queue_lock(index_));
  if (!waiter.is_at(Waiter::Place::Waiting)) {
    return true;
  }
  waiting_.remove(waiter);
  return false;
}

InflatedMonitor::WaitResult InflatedMonitor::wait(JavaThread& thread, int64_t milliseconds) {
  const MonitorUse use(thread, object_, users_);
  const ThreadStatusScope status(thread, milliseconds == 0 ? ThreadStatus::InWait : ThreadStatus::InTimedWait);
  Waiter waiter{.thread = &thread, .lock_owner = thread.lock_owner(), .place = Waiter::Place::Waiting};
  {
    const std::scoped_lock lock(queue_lock(index_));
    waiting_.push_back(waiter);
  }
  const uint64_t recursions = std::exchange(recursions_, 0);
  exit(thread.lock_owner());

  InterruptibleWait pause(thread, nanos_of_millis(milliseconds));
  while (waiter.is_at(Waiter::Place::Waiting) && pause.park()) {
  }

  const bool was_notified = stop_waiting(waiter);
  if (was_notified) {
    park_until_woken(waiter);
  }
  acquire_queued(waiter, was_notified);
  recursions_ = recursions;
  return was_notified ? WaitResult::Notified : WaitResult::NotNotified;
}

/// The notified stay parked until a release reaches them in the entry queue.
void InflatedMonitor::notify(bool all) {
  // Every waiter became a user while it owned the monitor.
  if (AtomicAccess::load(&users_) == 0) {
    return;
  }
  const std::scoped_lock lock(queue_lock(index_));
  for (bool more = true; more && !waiting_.empty(); more = all) {
    Waiter& waiter = waiting_.first();
    waiting_.remove(waiter);
    entry_queue_for(waiter).push_back(waiter);
    if (waiter.thread != nullptr) {
      waiter.thread->set_status(ThreadStatus::Blocked);
    } else {
      static_cast<VirtualWaiter&>(waiter).was_notified = true;
      VirtualThreads::notify(virtual_thread_of(waiter));
    }
    waiter.move_to(Waiter::Place::Entering);
    AtomicAccess::store(&state_, AtomicAccess::load(&state_) | kMustWake);
  }
}

bool InflatedMonitor::enter_or_queue(VirtualWaiter& waiter) {
  if ((spin_until_free() && try_enter(waiter.lock_owner)) || acquire_or_queue(waiter, false)) {
    return true;
  }
  waiter.monitor = this;
  AtomicAccess::add(&users_, 1U, MemoryOrder::Relaxed);
  return false;
}

void InflatedMonitor::begin_wait(VirtualWaiter& waiter) {
  waiter.monitor = this;
  waiter.is_in_wait = true;
  waiter.recursions = std::exchange(recursions_, 0);
  AtomicAccess::add(&users_, 1U, MemoryOrder::Relaxed);
  {
    const std::scoped_lock lock(queue_lock(index_));
    waiter.move_to(Waiter::Place::Waiting);
    waiting_.push_back(waiter);
  }
  exit(waiter.lock_owner);
}

// The library may schedule a thread that is still in the entry queue. It stays there, and a release will wake it.
bool InflatedMonitor::resume(VirtualWaiter& waiter) {
  const bool was_queued = stop_waiting(waiter);
  if (waiter.is_at(Waiter::Place::Entering) || !acquire_or_queue(waiter, was_queued)) {
    return false;
  }
  recursions_ = waiter.recursions;
  AtomicAccess::add(&users_, ~0U, MemoryOrder::Relaxed);
  return true;
}

uint32_t InflatedMonitor::set_hash(uint32_t hash) {
  const uint32_t earlier = AtomicAccess::cmpxchg(&hash_, 0, hash, MemoryOrder::Relaxed);
  return earlier == 0 ? hash : earlier;
}

}  // namespace landfall
