// What the checked code blocks on: std::mutex, std::condition_variable and os::Semaphore. The linker sends the
// calls of pthread_mutex_* here; the other definitions take the place of the usual ones.

#include <pthread.h>

#include <algorithm>
#include <cerrno>
#include <condition_variable>

#include "share/port/os_process.hpp"
#include "share/port/os_threads.hpp"
#include "tests/model/checker/execution.hpp"

using landfall::model::Execution;
using landfall::model::site_of;

namespace {

Execution::Permits mutex_at(const void* address) {
  return {address, 1};
}

Execution::Permits semaphore_at(const void* address) {
  return {address, 0};
}

}  // namespace

// Outside the checked code there is nothing to exclude, since the process has one thread.
extern "C" {

int __wrap_pthread_mutex_lock(pthread_mutex_t* mutex) {
  if (const Execution::Entry execution; execution) {
    execution->take(site_of(__builtin_return_address(0)), mutex_at(mutex));
  }
  return 0;
}

int __wrap_pthread_mutex_trylock(pthread_mutex_t* mutex) {
  const Execution::Entry execution;
  return !execution || execution->try_take(site_of(__builtin_return_address(0)), mutex_at(mutex)) ? 0 : EBUSY;
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
  if (const Execution::Entry execution; execution) {
    execution->give(site_of(__builtin_return_address(0)), mutex_at(mutex));
  }
  return 0;
}

}  // extern "C"

void std::condition_variable::wait(std::unique_lock<std::mutex>& lock) {
  const Execution::Entry execution;
  const Execution::Permits mutex = mutex_at(lock.mutex()->native_handle());
  execution->scheduler().offer_preemption();
  execution->give(site_of(__builtin_return_address(0)), mutex);
  execution->scheduler().sleep(this);
  execution->take(site_of(__builtin_return_address(0)), mutex);
}

void std::condition_variable::notify_all() noexcept {
  const Execution::Entry execution;
  execution->scheduler().offer_preemption();
  execution->scheduler().wake(this);
}

/// The others wake spuriously, as they may.
void std::condition_variable::notify_one() noexcept {
  notify_all();
}

namespace landfall::os {
namespace {

/// Time passes only in a wait that times out.
int64_t now_nanos = 0;

}  // namespace

int64_t monotonic_nanos() {
  return now_nanos;
}

Semaphore::Semaphore() : state_(nullptr) {}
Semaphore::~Semaphore() {}  // NOLINT(modernize-use-equals-default): the real one is not trivial.

void Semaphore::signal() {
  const Execution::Entry execution;
  execution->scheduler().offer_preemption();
  execution->give(site_of(__builtin_return_address(0)), semaphore_at(this));
}

void Semaphore::wait() {
  Execution::Entry()->take(site_of(__builtin_return_address(0)), semaphore_at(this));
}

bool Semaphore::try_wait() {
  return Execution::Entry()->try_take(site_of(__builtin_return_address(0)), semaphore_at(this));
}

/// The caller tries once more when its time is up.
bool Semaphore::timed_wait(Clock /*clock*/, int64_t deadline_nanos) {
  const Execution::Entry execution;
  execution->scheduler().yield();
  execution->sandbox().record_store(&now_nanos, sizeof(now_nanos));
  now_nanos = std::max(now_nanos, deadline_nanos);
  return false;
}

}  // namespace landfall::os
