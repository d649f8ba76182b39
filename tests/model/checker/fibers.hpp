#pragma once

#include <cstddef>

#include "tests/model/checker/clock.hpp"

namespace landfall::model {

/// The threads of a model, which take turns on one real thread. Each has its own stack and its own copy of the
/// program's thread-local variables.
class Fibers {
 public:
  /// The code that starts the others.
  static constexpr ThreadId kMain = kMaxThreads;

  /// The fiber will run `entry`, which must not return. What it was doing is abandoned.
  static void prepare(ThreadId fiber, void (*entry)());
  static void switch_to(ThreadId fiber);
  static ThreadId current();

  static bool is_on_a_stack(const void* address);
  static bool is_thread_local(const void* address);
};

}  // namespace landfall::model
