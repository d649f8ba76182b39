#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <memory>

#include "os/posix/system.hpp"
#include "share/port/os_memory.hpp"
#include "share/port/os_threads.hpp"

namespace landfall::os {
namespace {

struct ThreadStart {
  void (*run)(void*);
  void* argument;
};

void* thread_main(void* raw_start) {
  const ThreadStart start = *std::unique_ptr<ThreadStart>(static_cast<ThreadStart*>(raw_start));
  ensure_signal_stack();
  start.run(start.argument);
  return nullptr;
}

/// glibc takes the program's thread-local variables from each stack. Only this function of its own counts them.
size_t smallest_stack(const pthread_attr_t& attributes) {
  using Query = size_t (*)(const pthread_attr_t*);
  static const auto kQuery = reinterpret_cast<Query>(dlsym(RTLD_DEFAULT, "__pthread_get_minstack"));
  return kQuery != nullptr ? kQuery(&attributes) : static_cast<size_t>(std::max(sysconf(_SC_THREAD_STACK_MIN), 0L));
}

/// The C library uses part of the stack itself, so its minimum is added to the request.
bool set_stack_size(pthread_attr_t& attributes, size_t stack_size) {
  const size_t overhead = smallest_stack(attributes) + page_size();
  if (stack_size > SIZE_MAX / 2) {
    return false;
  }
  return pthread_attr_setstacksize(&attributes, (stack_size + overhead) / page_size() * page_size()) == 0;
}

}  // namespace

bool start_thread(void (*run)(void*), void* argument, size_t stack_size) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) {
    return false;
  }
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  auto* const start = new ThreadStart{run, argument};
  pthread_t thread{};
  const bool started = (stack_size == 0 || set_stack_size(attributes, stack_size)) &&
                       pthread_create(&thread, &attributes, thread_main, start) == 0;
  if (!started) {
    delete start;
  }
  pthread_attr_destroy(&attributes);
  return started;
}

int64_t current_thread_cpu_nanos() {
  return read_clock_nanos(CLOCK_THREAD_CPUTIME_ID);
}

void yield() {
  sched_yield();
}

}  // namespace landfall::os
