#include "tests/model/checker/memory.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "share/utilities/narrow.hpp"

namespace landfall::model {
namespace {

uintptr_t address_of(const Access& access) {
  return reinterpret_cast<uintptr_t>(access.address);
}

/// Where the low `bytes` bytes of a value are.
void* low_bytes(uint64_t& value, size_t bytes) {
  return reinterpret_cast<uint8_t*>(&value) + (std::endian::native == std::endian::big ? sizeof(value) - bytes : 0);
}

}  // namespace

void Memory::reset() {
  generation_++;
  views_ = {};
  fenced_ = {};
  race_.reset();
}

uint64_t Memory::newest_value(const Access& access) {
  uint64_t value = 0;
  std::memcpy(low_bytes(value, access.bytes), access.address, access.bytes);
  return value;
}

Memory::Word& Memory::word_at(uintptr_t address) {
  Word& word = words_[address / 8];
  if (word.generation != generation_) {
    word.generation = generation_;
    word.bytes = {};
    word.histories.clear();
  }
  return word;
}

Memory::History& Memory::history_of(const Access& access) {
  std::vector<History>& histories = word_at(address_of(access)).histories;
  if (const auto found = std::ranges::find(histories, access.address, &History::address); found != histories.end()) {
    return *found;
  }
  return histories.emplace_back(History{access.address, {Store{newest_value(access), {}, {}, false}}});
}

Memory::Event Memory::event_of(const Access& access, bool is_atomic) const {
  return {access.site, views_[access.thread].now, access.thread, is_atomic};
}

void Memory::require_order(const Event& earlier, const std::array<Time, kMaxThreads>& ordered, ThreadId thread) {
  if (earlier.thread != thread && earlier.time > ordered[earlier.thread] && !race_) {
    race_ = earlier;
  }
}

void Memory::check_load(const Access& access, bool is_atomic, const Clock& before) {
  Word* word = nullptr;
  for (uintptr_t address = address_of(access); address < address_of(access) + access.bytes; address++) {
    word = word == nullptr || address % 8 == 0 ? &word_at(address) : word;
    Byte& byte = word->bytes[address % 8];
    require_order(is_atomic ? byte.last_plain_store : byte.last_store, before.stores, access.thread);
    byte.last_loads[access.thread] = event_of(access, is_atomic);
  }
}

void Memory::check_store(const Access& access, bool is_atomic) {
  const Clock before = views_[access.thread].before_stores | dependency_of(access);
  Word* word = nullptr;
  for (uintptr_t address = address_of(access); address < address_of(access) + access.bytes; address++) {
    word = word == nullptr || address % 8 == 0 ? &word_at(address) : word;
    Byte& byte = word->bytes[address % 8];
    require_order(is_atomic ? byte.last_plain_store : byte.last_store, before.stores, access.thread);
    for (const Event& load : byte.last_loads) {
      if (!is_atomic || !load.is_atomic) {
        require_order(load, before.loads, access.thread);
      }
    }
    byte.last_store = event_of(access, is_atomic);
    if (!is_atomic) {
      byte.last_plain_store = byte.last_store;
      std::erase_if(word->histories, [address](const History& history) {
        return reinterpret_cast<uintptr_t>(history.address) == address;
      });
    }
  }
}

Clock Memory::dependency_of(const Access& access) const {
  const std::vector<Dependency>& dependencies = views_[access.thread].dependencies;
  const std::optional<size_t> block = dependencies.empty() ? std::nullopt : sandbox_.block_at(address_of(access));
  const auto found = block ? std::ranges::find(dependencies, *block, &Dependency::block) : dependencies.end();
  return found != dependencies.end() ? found->clock : Clock{};
}

/// The checker sees values and not how they flow. So once a thread has loaded a pointer, its later accesses to that
/// block are taken to depend on the load.
void Memory::follow_pointer(const Access& access, uint64_t value, const Clock& clock) {
  if (!orders_dependent_accesses_ || access.bytes < sizeof(uint32_t)) {
    return;
  }
  const bool is_narrow = access.bytes == sizeof(uint32_t);
  if (const std::optional<size_t> block = sandbox_.block_at(is_narrow ? value << kNarrowShift : value)) {
    std::vector<Dependency>& dependencies = views_[access.thread].dependencies;
    if (const auto found = std::ranges::find(dependencies, *block, &Dependency::block); found != dependencies.end()) {
      found->clock |= clock;
    } else {
      dependencies.push_back({*block, clock});
    }
  }
}

void Memory::plain_load(const Access& access) {
  const Clock dependency = dependency_of(access);
  check_load(access, false, views_[access.thread].before_loads | dependency);
  if (access.bytes <= sizeof(uint64_t)) {
    follow_pointer(access, newest_value(access), dependency);
  }
}

void Memory::plain_store(const Access& access) {
  check_store(access, false);
}

/// A store hides the older ones from a load that it precedes, and from one that another load of it precedes. A
/// thread's own relaxed loads are not ordered, as on LoongArch.
size_t Memory::oldest_readable(const History& history, ThreadId thread, const Clock& before, bool is_seq_cst) {
  const auto hides_older = [&](const Store& store) {
    for (size_t reader = 0; reader < kMaxThreads; reader++) {
      if (store.first_read[reader] != 0 && store.first_read[reader] <= before.loads[reader]) {
        return true;
      }
    }
    return store.event.thread == thread || store.event.time <= before.stores[store.event.thread] ||
           (is_seq_cst && store.is_seq_cst);
  };
  size_t index = history.stores.size() - 1;
  while (index > history.floor[thread] && !hides_older(history.stores[index])) {
    index--;
  }
  return index;
}

void Memory::read(const Access& access, History& history, size_t index, bool is_acquire) {
  View& view = views_[access.thread];
  Store& store = history.stores[index];
  const Clock dependency = dependency_of(access);
  check_load(access, true, view.before_loads | dependency);
  if (store.first_read[access.thread] == 0) {
    store.first_read[access.thread] = view.now;
  }
  view.observed |= store.released;
  follow_pointer(access, store.value, store.released | dependency);
  if (is_acquire) {
    history.floor[access.thread] = index;
    acquire(access.thread, store.released | dependency);
  }
}

Memory::Loaded Memory::load(const Access& access, Operation operation, Search* search) {
  History& history = history_of(access);
  const Clock before = views_[access.thread].before_loads | dependency_of(access);
  const size_t oldest = oldest_readable(history, access.thread, before, operation == Operation::LoadSeqCst);
  const size_t age = search != nullptr ? search->deviate(history.stores.size() - oldest) : 0;
  const size_t index = history.stores.size() - 1 - age;
  read(access, history, index, operation != Operation::Load);
  return {history.stores[index].value, age != 0};
}

void Memory::append(const Access& access, uint64_t value, const Clock& released, bool is_seq_cst) {
  check_store(access, true);
  history_of(access).stores.push_back({value, event_of(access, true), released, is_seq_cst});
  std::memcpy(const_cast<void*>(access.address), low_bytes(value, access.bytes), access.bytes);
}

void Memory::store(const Access& access, Operation operation, uint64_t value) {
  const Clock released = operation == Operation::Store ? views_[access.thread].released : release(access.thread);
  append(access, value, released, operation == Operation::StoreSeqCst);
}

void Memory::update(const Access& access, MemoryOrder order, std::optional<uint64_t> value) {
  History& history = history_of(access);
  read(access, history, history.stores.size() - 1, acquires(order));
  if (value) {
    // An update passes on what the store that it replaces had released.
    const Clock own = releases(order) ? release(access.thread) : views_[access.thread].released;
    append(access, *value, own | history.stores.back().released, order == MemoryOrder::Conservative);
  }
}

Clock Memory::release(ThreadId thread) {
  View& view = views_[thread];
  Clock past = view.before_loads | view.before_stores | view.observed;
  past.loads[thread] = past.stores[thread] = view.now++;
  return past;
}

void Memory::acquire(ThreadId thread, const Clock& released) {
  views_[thread].before_loads |= released;
  views_[thread].before_stores |= released;
}

void Memory::barrier(ThreadId thread, Operation operation) {
  View& view = views_[thread];
  const bool is_fence = operation == Operation::Fence;
  if (is_fence || operation == Operation::Acquire || operation == Operation::LoadLoad) {
    view.before_loads |= view.observed;
    view.before_loads.loads[thread] = view.now;
  }
  if (is_fence || operation == Operation::Acquire || operation == Operation::Release ||
      operation == Operation::LoadStore) {
    view.before_stores |= view.observed;
    view.released.loads[thread] = view.now;
  }
  if (operation == Operation::StoreStore) {
    view.released.stores[thread] = view.now;
  }
  if (is_fence) {
    acquire(thread, fenced_ |= release(thread));
  }
  if (is_fence || operation == Operation::Release) {
    view.released = release(thread);
  }
  view.now++;
}

}  // namespace landfall::model
