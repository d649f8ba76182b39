#include <mutex>

#include "share/port/atomic_access.hpp"
#include "tests/model/models/models.hpp"

namespace landfall::model {
namespace {

struct Places {
  int x = 0;
  int y = 0;
  int results[2] = {};
};

int store_then_load(int* stored, const int* loaded) {
  AtomicAccess::store(stored, 1);
  OrderAccess::fence();
  return AtomicAccess::load(loaded);
}

void send(int* data, int* flag) {
  AtomicAccess::store(data, 1);
  OrderAccess::storestore();
  AtomicAccess::store(flag, 1);
}

bool sees_only_first(const int* first, const int* second) {
  const bool has_first = AtomicAccess::load(first) == 1;
  OrderAccess::loadload();
  return has_first && AtomicAccess::load(second) == 0;
}

bool sees_only_first_fenced(const int* first, const int* second) {
  const bool has_first = AtomicAccess::load(first) == 1;
  OrderAccess::fence();
  return has_first && AtomicAccess::load(second) == 0;
}

}  // namespace

Scenario store_buffering() {
  auto* const at = new Places;
  return {{[at] { at->results[0] = store_then_load(&at->x, &at->y); },
           [at] { at->results[1] = store_then_load(&at->y, &at->x); }},
          [at] { require(at->results[0] + at->results[1] != 0, "some thread sees the other's store"); }};
}

Scenario message_passing() {
  auto* const at = new Places;
  return {
      {[at] { send(&at->x, &at->y); }, [at] { require(!sees_only_first(&at->y, &at->x), "the data comes first"); }}};
}

/// IRIW, with one thread making both stores in no order.
Scenario independent_reads() {
  auto* const at = new Places;
  const auto write = [at] {
    AtomicAccess::store(&at->x, 1);
    AtomicAccess::store(&at->y, 1);
  };
  return {{write, [at] { at->results[0] = sees_only_first_fenced(&at->x, &at->y) ? 1 : 0; },
           [at] { at->results[1] = sees_only_first_fenced(&at->y, &at->x) ? 1 : 0; }},
          [at] { require(at->results[0] + at->results[1] != 2, "the readers agree on the order of the stores"); }};
}

Scenario two_loads_of_one_place() {
  auto* const at = new Places;
  return {{[at] { AtomicAccess::store(&at->x, 1); },
           [at] { require(!sees_only_first(&at->x, &at->x), "a value that has been seen stays"); }}};
}

Scenario pointer_passing() {
  auto* const shared = new int* {};
  const auto receive = [shared] {
    const int* const data = AtomicAccess::load(shared);
    require(data == nullptr || *data == 1, "the data comes first");
  };
  return {{[shared] { AtomicAccess::release_store(shared, new int(1)); }, receive}};
}

Scenario locks_in_opposite_orders() {
  auto* const mutexes = new std::mutex[2];
  const auto lock_both = [mutexes](int first) {
    const std::scoped_lock outer(mutexes[first]);
    const std::scoped_lock inner(mutexes[1 - first]);
  };
  return {{[=] { lock_both(0); }, [=] { lock_both(1); }}};
}

}  // namespace landfall::model
