#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>

#include "tests/model/checker/clock.hpp"
#include "tests/model/checker/search.hpp"

namespace landfall::model {

/// Decides which thread runs. A thread runs on until it blocks, yields or ends, unless the search preempts it.
class Scheduler {
 public:
  /// Returns the fault that ended the threads, or nothing.
  std::string run(std::span<const std::function<void()>> threads, Search& search);

  // These are for the running thread.

  /// Comes before each operation that other threads can observe.
  void offer_preemption();
  /// Stands for that before an operation at which a preemption would show nothing new.
  void count_step();
  void yield();
  /// Blocks until wake() is given the same address.
  void sleep(const void* address);
  void wake(const void* address);
  [[noreturn]] void fail(std::string fault);

  Search& search() { return *search_; }

 private:
  struct Thread {
    bool has_ended = true;
    const void* awaited = nullptr;
  };

  struct Candidates {
    std::array<ThreadId, kMaxThreads> threads{};
    size_t count = 0;
  };

  static void run_current_thread();
  /// The threads that can run, in turn from `first`.
  Candidates candidates(size_t first) const;
  void leave();

  std::span<const std::function<void()>> bodies_;
  std::array<Thread, kMaxThreads> threads_;
  Search* search_ = nullptr;
  size_t steps_ = 0;
  std::string fault_;
};

}  // namespace landfall::model
