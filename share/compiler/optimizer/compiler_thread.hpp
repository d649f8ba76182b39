#pragma once

#include <functional>
#include <memory>

#include "share/compiler/optimizer/task.hpp"

namespace landfall::optimizer {

/// The one thread that runs the optimizer, started when it first has work. It is no Java thread: it never touches the
/// heap, and goes on while the world is stopped.
class CompilerThread {
 public:
  /// Whether enough tasks wait that a new one would be stale by its turn.
  static bool is_busy();

  /// Clears the `is_queued` of the method's profile when it is done. With -Xbatch it waits for that, which is a
  /// safepoint.
  static void submit(std::unique_ptr<Task> task);

  /// Takes short work off a Java thread, if it can start at once on another processor. It comes before any task. False
  /// if the caller has to do it.
  static bool try_errand(std::function<void()> errand);
};

}  // namespace landfall::optimizer
