#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "tests/model/checker/clock.hpp"
#include "tests/model/checker/operations.hpp"
#include "tests/model/checker/sandbox.hpp"
#include "tests/model/checker/search.hpp"

namespace landfall::model {

struct Access {
  ThreadId thread;
  const void* address;
  size_t bytes;
  CodeAddress site;
};

/// Weakly ordered memory that keeps the promises of `order_access.hpp` and `atomic_access.hpp` and makes few others.
///
/// Real memory holds the newest value of each place. An atomic load may return an older one, unless some newer store
/// is ordered before the load. A plain access must be ordered against every conflicting one, or it is a race.
class Memory {
 public:
  struct Loaded {
    uint64_t value;
    bool is_stale;
  };

  /// An earlier access, as a race reports it.
  struct Event {
    CodeAddress site{};
    Time time = 0;
    ThreadId thread = 0;
    bool is_atomic = false;
  };

  Memory(const Sandbox& sandbox, bool orders_dependent_accesses)
      : sandbox_(sandbox), orders_dependent_accesses_(orders_dependent_accesses) {}

  /// Orders all that has happened before all that follows.
  void reset();

  void plain_load(const Access& access);
  void plain_store(const Access& access);

  /// Reads the newest value if there is no `search`.
  Loaded load(const Access& access, Operation operation, Search* search);
  void store(const Access& access, Operation operation, uint64_t value);
  /// Reads the newest value and, given one, stores `value`. The fences of a Conservative update are the caller's.
  void update(const Access& access, MemoryOrder order, std::optional<uint64_t> value);
  void barrier(ThreadId thread, Operation operation);

  /// For locks: all that the thread has done or seen, and the order after that.
  Clock release(ThreadId thread);
  void acquire(ThreadId thread, const Clock& released);

  static uint64_t newest_value(const Access& access);

  /// The other half of the first race.
  const std::optional<Event>& race() const { return race_; }

 private:
  struct Store {
    uint64_t value;
    Event event;
    /// What precedes this store for whoever reads it.
    Clock released;
    bool is_seq_cst;
    std::array<Time, kMaxThreads> first_read{};
  };

  /// The atomic stores to one place since the last plain one, which comes first.
  struct History {
    const void* address;
    std::vector<Store> stores;
    /// What each thread has read with an ordered load.
    std::array<size_t, kMaxThreads> floor{};
  };

  struct Byte {
    Event last_store;
    Event last_plain_store;
    std::array<Event, kMaxThreads> last_loads;
  };

  struct Word {
    uint64_t generation = 0;
    std::array<Byte, 8> bytes;
    std::vector<History> histories;
  };

  /// A block whose address the thread has loaded, and what that orders before its accesses to the block.
  struct Dependency {
    size_t block;
    Clock clock;
  };

  struct View {
    Time now = 1;
    /// What is ordered before the thread's next load, and before its next store.
    Clock before_loads;
    Clock before_stores;
    /// What the stores that it has read would bring, given a barrier.
    Clock observed;
    /// What its relaxed stores carry.
    Clock released;
    std::vector<Dependency> dependencies;
  };

  Word& word_at(uintptr_t address);
  History& history_of(const Access& access);
  Event event_of(const Access& access, bool is_atomic) const;
  void check_load(const Access& access, bool is_atomic, const Clock& before);
  void check_store(const Access& access, bool is_atomic);
  void require_order(const Event& earlier, const std::array<Time, kMaxThreads>& ordered, ThreadId thread);

  static size_t oldest_readable(const History& history, ThreadId thread, const Clock& before, bool is_seq_cst);
  void read(const Access& access, History& history, size_t index, bool is_acquire);
  void append(const Access& access, uint64_t value, const Clock& released, bool is_seq_cst);

  Clock dependency_of(const Access& access) const;
  void follow_pointer(const Access& access, uint64_t value, const Clock& clock);

  const Sandbox& sandbox_;
  bool orders_dependent_accesses_;
  /// Words of an older generation count as untouched.
  uint64_t generation_ = 1;
  std::unordered_map<uintptr_t, Word> words_;
  std::array<View, kMaxThreads> views_;
  /// All that precedes some full fence.
  Clock fenced_;
  std::optional<Event> race_;
};

}  // namespace landfall::model
