#include "share/compiler/optimizer/compiler_thread.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "share/code/method_profile.hpp"
#include "share/compiler/optimizer/compilation.hpp"
#include "share/port/os_threads.hpp"
#include "share/runtime/safepoint.hpp"
#include "share/utilities/flags.hpp"
#include "share/utilities/sizes.hpp"

namespace landfall::optimizer {
namespace {

constexpr uint64_t kMostWaiting = 6;
/// Some passes recurse along a chain of nodes, which may be as long as -XX:MaxNodeLimit allows.
constexpr size_t kStackBytesForNode = 400;

struct Queue {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::unique_ptr<Task>> tasks;
  std::deque<std::function<void()>> errands;
  uint64_t submitted = 0;
  uint64_t finished = 0;
  bool has_thread = false;
};

/// Never destroyed, since the thread outlives static destructors.
Queue& queue() {
  static Queue& made = *new Queue;
  return made;
}

void finish(std::unique_ptr<Task> task, bool has_failed) {
  MethodProfile& profile = MethodProfile::of(task->source().method());
  if (has_failed) {
    AtomicAccess::store(&profile.has_failed, true);
  }
  AtomicAccess::release_store(&profile.is_queued, false);
}

void run(void* /*argument*/) {
  Queue& waiting = queue();
  std::unique_lock lock(waiting.mutex);
  while (true) {
    waiting.changed.wait(lock, [&] { return !waiting.tasks.empty() || !waiting.errands.empty(); });
    if (!waiting.errands.empty()) {
      const std::function<void()> errand = std::move(waiting.errands.front());
      waiting.errands.pop_front();
      lock.unlock();
      errand();
      lock.lock();
      continue;
    }
    std::unique_ptr<Task> task = std::move(waiting.tasks.front());
    waiting.tasks.pop_front();
    lock.unlock();
    const bool has_failed = !compile(*task);
    finish(std::move(task), has_failed);
    lock.lock();
    ++waiting.finished;
    waiting.changed.notify_all();
  }
}

bool ensure_thread(Queue& waiting) {
  waiting.has_thread =
      waiting.has_thread || os::start_thread(run, nullptr, kMegabyte + kStackBytesForNode * flags().max_node_limit);
  return waiting.has_thread;
}

bool is_blocking() {
  return !flags().background_compilation || flags().mode == ExecutionMode::Compiled;
}

}  // namespace

bool CompilerThread::is_busy() {
  const std::lock_guard lock(queue().mutex);
  return !is_blocking() && queue().tasks.size() >= kMostWaiting;
}

void CompilerThread::submit(std::unique_ptr<Task> task) {
  Queue& waiting = queue();
  std::unique_lock lock(waiting.mutex);
  if (!ensure_thread(waiting)) {
    return finish(std::move(task), true);
  }
  waiting.tasks.push_back(std::move(task));
  const uint64_t ticket = ++waiting.submitted;
  lock.unlock();
  waiting.changed.notify_all();
  if (is_blocking()) {
    const SafeRegion safe;
    std::unique_lock again(waiting.mutex);
    waiting.changed.wait(again, [&] { return waiting.finished >= ticket; });
  }
}

bool CompilerThread::try_errand(std::function<void()> errand) {
  static const bool kHasSpareProcessor = available_processors() > 1;
  if (is_blocking() || !kHasSpareProcessor) {
    return false;
  }
  Queue& waiting = queue();
  std::unique_lock lock(waiting.mutex);
  if (waiting.finished != waiting.submitted || waiting.errands.size() >= kMostWaiting || !ensure_thread(waiting)) {
    return false;
  }
  waiting.errands.push_back(std::move(errand));
  lock.unlock();
  waiting.changed.notify_all();
  return true;
}

}  // namespace landfall::optimizer
