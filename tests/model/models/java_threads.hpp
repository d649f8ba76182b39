#pragma once

#include <functional>

#include "share/runtime/java_thread.hpp"

namespace landfall::model {

/// A thread of a scenario that is a JavaThread on the thread list. It becomes running, runs `body` and becomes safe.
std::function<void()> java_thread(std::function<void()> body);

/// The same, for scenarios in which nobody stops the world. It is running from the start, which spares the search the
/// transitions and keeps their fences from hiding a missing barrier.
std::function<void()> running_java_thread(std::function<void()> body);

}  // namespace landfall::model
