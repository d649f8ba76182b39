#include "share/gc/crew.hpp"

#include <fmt/core.h>

#include <new>

#include "share/port/os_process.hpp"
#include "share/port/os_threads.hpp"
#include "share/utilities/debug.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/sizes.hpp"

namespace landfall {
namespace {

constexpr size_t kHelperStackBytes = 256 * kKilobyte;
constexpr uint32_t kWorkerLimit = 256;

/// The semaphores order all accesses to the other members.
struct Helpers {
  os::Semaphore called;
  os::Semaphore finished;
  Crew::Job* job = nullptr;
  uint32_t last_worker = 0;
  uint32_t started = 0;
};

/// Never destroyed, since its threads outlive main().
Helpers& helpers() {
  static auto* const kHelpers = new Helpers;
  return *kHelpers;
}

void run_helper(void* number) {
  os::set_current_thread_name(fmt::format("GC Thread#{}", reinterpret_cast<uintptr_t>(number)));
  Helpers& shared = helpers();
  for (;;) {
    shared.called.wait();
    try {
      shared.job->work(AtomicAccess::add(&shared.last_worker, 1, MemoryOrder::Relaxed));
    } catch (const std::bad_alloc&) {
      fatal("out of native memory during a collection");
    }
    shared.finished.signal();
  }
}

uint32_t choose_worker_count() {
  if (flags().parallel_gc_threads != 0) {
    return flags().parallel_gc_threads;
  }
  // Beyond a few processors, memory bandwidth runs out before they do.
  constexpr uint32_t kFullyUsed = 8;
  const auto processors = static_cast<uint32_t>(available_processors());
  return processors <= kFullyUsed ? processors : kFullyUsed + ((processors - kFullyUsed) / 2);
}

}  // namespace

uint32_t Crew::max_workers() {
  static const uint32_t kCount = std::min(choose_worker_count(), kWorkerLimit);
  return kCount;
}

Crew::Crew(Job& job) {
  helpers().job = &job;
  helpers().last_worker = 0;
}

Crew::~Crew() {
  while (recruited_ > 0 && helpers().called.try_wait()) {
    recruited_--;
  }
  for (; recruited_ > 0; recruited_--) {
    helpers().finished.wait();
  }
}

bool Crew::recruit() {
  Helpers& shared = helpers();
  if (recruited_ + 1 >= max_workers()) {
    return false;
  }
  if (recruited_ == shared.started) {
    if (!os::start_thread(run_helper, reinterpret_cast<void*>(uintptr_t{shared.started}), kHelperStackBytes)) {
      return false;
    }
    shared.started++;
  }
  recruited_++;
  shared.called.signal();
  return true;
}

void Backoff::wait() {
  constexpr uint32_t kSpins = 256;
  constexpr uint32_t kYields = 64;
  constexpr int64_t kSleepNanos = 50'000;
  if (rounds_ < kSpins) {
    rounds_++;
    OrderAccess::spin_pause();
  } else if (rounds_ < kSpins + kYields) {
    rounds_++;
    os::yield();
  } else {
    os::Semaphore().wait_for(kSleepNanos);
  }
}

}  // namespace landfall
