// The "heap" of these scenarios is a plain variable, so a thread that touches it while the world is stopped races.

#include "share/runtime/safepoint.hpp"
#include "tests/model/models/java_threads.hpp"
#include "tests/model/models/models.hpp"

namespace landfall::model {
namespace {

void collect(int* heap) {
  const StopTheWorld world;
  ++*heap;
}

/// What an engine does at a call or a taken branch.
void poll() {
  JavaThread& thread = JavaThread::current();
  if (thread.stack().needs_attention(thread.stack().top().frame)) {
    Safepoint::process(thread);
  }
}

}  // namespace

Scenario return_from_native() {
  int* const heap = new int(0);
  const auto mutate = [heap] {
    ++*heap;
    {
      const SafeRegion native_call;
    }
    ++*heap;
  };
  return {{java_thread(mutate), java_thread([heap] { collect(heap); })},
          [heap] { require(*heap == 3, "no update is lost"); }};
}

/// The loop ends only if it answers both requests.
Scenario polling_thread() {
  int* const heap = new int(0);
  const auto loop = [heap] {
    while (*heap < 2) {
      yield();
      poll();
    }
  };
  const auto collect_twice = [heap] {
    collect(heap);
    collect(heap);
  };
  return {{java_thread(loop), java_thread(collect_twice)}};
}

Scenario two_stoppers() {
  int* const heap = new int(0);
  const auto stop = [heap] {
    require(*heap < 2, "a thread's own collection is yet to come");
    collect(heap);
  };
  return {{java_thread(stop), java_thread(stop)}, [heap] { require(*heap == 2, "no update is lost"); }};
}

}  // namespace landfall::model
