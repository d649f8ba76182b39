#include "tests/model/models/java_threads.hpp"

#include <utility>

#include "share/runtime/safepoint.hpp"

namespace landfall::model {

std::function<void()> java_thread(std::function<void()> body) {
  auto* const thread = new JavaThread(JavaThread::kMinimumStackSize);
  ThreadList::add(*thread, false);
  return [thread, body = std::move(body)] {
    thread->bind();
    Safepoint::become_running(*thread);
    body();
    Safepoint::become_safe(*thread);
  };
}

std::function<void()> running_java_thread(std::function<void()> body) {
  auto* const thread = new JavaThread(JavaThread::kMinimumStackSize);
  Safepoint::become_running(*thread);
  return [thread, body = std::move(body)] {
    thread->bind();
    body();
  };
}

}  // namespace landfall::model
