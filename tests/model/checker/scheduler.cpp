#include "tests/model/checker/scheduler.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "tests/model/checker/execution.hpp"
#include "tests/model/checker/fibers.hpp"

namespace landfall::model {
namespace {

/// Far more than any model takes, and few enough for a Time.
constexpr size_t kMaxSteps = 5000;

}  // namespace

std::string Scheduler::run(std::span<const std::function<void()>> threads, Search& search) {
  bodies_ = threads;
  search_ = &search;
  steps_ = 0;
  threads_ = {};
  for (size_t thread = 0; thread < threads.size(); thread++) {
    threads_.at(thread).has_ended = false;
    Fibers::prepare(static_cast<ThreadId>(thread), run_current_thread);
  }
  Fibers::switch_to(static_cast<ThreadId>(search.choose(threads.size())));
  return std::exchange(fault_, {});
}

void Scheduler::run_current_thread() {
  Scheduler& self = Execution::current().scheduler();
  Execution::run_checked(self.bodies_[Fibers::current()]);
  self.threads_[Fibers::current()].has_ended = true;
  self.leave();
}

Scheduler::Candidates Scheduler::candidates(size_t first) const {
  Candidates found;
  for (size_t turn = 0; turn < kMaxThreads; turn++) {
    const auto thread = static_cast<ThreadId>((first + turn) % kMaxThreads);
    if (!threads_[thread].has_ended && threads_[thread].awaited == nullptr) {
      found.threads[found.count++] = thread;
    }
  }
  return found;
}

void Scheduler::count_step() {
  if (++steps_ > kMaxSteps) {
    fail("livelock: the threads run on without an end");
  }
}

void Scheduler::offer_preemption() {
  count_step();
  if (search_->may_deviate()) {
    const Candidates able = candidates(Fibers::current());
    Fibers::switch_to(able.threads[search_->deviate(able.count)]);
  }
}

void Scheduler::yield() {
  count_step();
  const Candidates able = candidates(Fibers::current() + 1);
  Fibers::switch_to(able.threads[search_->deviate(able.count)]);
}

void Scheduler::leave() {
  if (const Candidates able = candidates(0); able.count != 0) {
    Fibers::switch_to(able.threads[search_->choose(able.count)]);
  } else if (std::ranges::all_of(threads_, &Thread::has_ended)) {
    Fibers::switch_to(Fibers::kMain);
  } else {
    fail("deadlock: every thread that is left is blocked");
  }
}

void Scheduler::sleep(const void* address) {
  threads_[Fibers::current()].awaited = address;
  leave();
}

void Scheduler::wake(const void* address) {
  for (Thread& thread : threads_) {
    if (thread.awaited == address) {
      thread.awaited = nullptr;
    }
  }
}

void Scheduler::fail(std::string fault) {
  fault_ = std::move(fault);
  Fibers::switch_to(Fibers::kMain);
  std::abort();
}

}  // namespace landfall::model
