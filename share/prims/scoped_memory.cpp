#include "share/prims/scoped_memory.hpp"

#include <algorithm>
#include <functional>
#include <vector>

#include "share/code/translator.hpp"
#include "share/objects/method.hpp"
#include "share/port/os_threads.hpp"
#include "share/runtime/java_frames.hpp"
#include "share/runtime/java_thread.hpp"
#include "share/runtime/safepoint.hpp"

namespace landfall {
namespace {

constexpr int64_t kFirstNapNanos = 10'000;
constexpr int64_t kLongestNapNanos = 10'000'000;

/// Looks for an object among the live references of one frame and its callees.
class ReferenceSearch final : public RootVisitor {
 public:
  ReferenceSearch(const Object* wanted, const Slot* oldest_frame) : wanted_(wanted), oldest_frame_(oldest_frame) {}

  void visit(Object** root) override {
    found_ = found_ || (*root == wanted_ && std::greater_equal<const void*>()(root, oldest_frame_));
  }

  bool found() const { return found_; }

 private:
  const Object* wanted_;
  const Slot* oldest_frame_;
  bool found_ = false;
};

// A @Scoped method keeps its scope live to its end by a reachability fence. It blocks only under C++, so no parked
// continuation is inside one. The optimizer may have made a constant of the scope, but it takes only methods that are
// soon over, so those count whatever they access.
bool is_accessing(JavaThread& thread, const Object* scope) {
  const Slot* scoped_frame = nullptr;
  for (JavaFrames frames = JavaFrames::on_stack(thread); !frames.done(); frames.next()) {
    if (!frames.method()->is_scoped) {
      continue;
    }
    if (!needs_own_frame(*frames.method())) {
      return true;
    }
    scoped_frame = frames.frame();
  }
  if (scoped_frame == nullptr) {
    return false;
  }
  ReferenceSearch search(scope, scoped_frame);
  visit_frame_roots(thread, search);
  return search.found();
}

std::vector<const JavaThread*> threads_accessing(Handle scope) {
  std::vector<const JavaThread*> accessing;
  const StopTheWorld stopped;
  for (JavaThread* const thread : stopped.threads()) {
    if (is_accessing(*thread, scope.get())) {
      accessing.push_back(thread);
    }
  }
  return accessing;
}

}  // namespace

// A thread that has once been seen outside can only fail its check from then on. Waiting for all to be outside at the
// same moment could take for ever, if they keep trying.
void await_scope_unused(Handle scope) {
  std::vector<const JavaThread*> awaited = threads_accessing(scope);
  for (int64_t nap = kFirstNapNanos; !awaited.empty(); nap = std::min(2 * nap, kLongestNapNanos)) {
    {
      const SafeRegion safe;
      os::Parker().park_for(nap);
    }
    const std::vector<const JavaThread*> accessing = threads_accessing(scope);
    std::erase_if(awaited,
                  [&](const JavaThread* thread) { return std::ranges::find(accessing, thread) == accessing.end(); });
  }
}

}  // namespace landfall
