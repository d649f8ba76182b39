#include "tests/model/checker/execution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tests/model/checker/fibers.hpp"
#include "tests/model/checker/source_places.hpp"

namespace landfall::model {
namespace {

Execution* current_execution = nullptr;

}  // namespace

Execution::Execution(const Options& options)
    : weakening_(options.weakening), memory_(sandbox_, options.orders_dependent_accesses) {
  current_execution = this;
}

Execution::~Execution() {
  current_execution = nullptr;
}

Execution& Execution::current() {
  return *current_execution;
}

void Execution::run_checked(const std::function<void()>& body) {
  is_in_checked_code = true;
  body();
  is_in_checked_code = false;
}

std::string Execution::run(std::span<const std::function<void()>> threads, Search& search) {
  memory_.reset();
  permits_.clear();
  spins_ = {};
  return scheduler_.run(threads, search);
}

void Execution::take_steps(std::vector<Step>& steps) {
  steps.swap(steps_);
  steps_.clear();
}

bool Execution::has_weakened() const {
  return std::ranges::any_of(weakened_sites_, [](const auto& site) { return site.second; });
}

bool Execution::is_weakened(CodeAddress site, Operation operation) {
  if (!weakening_ || weakening_->operation != operation) {
    return false;
  }
  const auto [entry, is_new] = weakened_sites_.try_emplace(site);
  if (is_new) {
    entry->second = find_source_places({&site, 1}).at(0).function == weakening_->function;
  }
  return entry->second;
}

/// The VM's spins are long, and a third turn of one can show nothing that the second cannot.
bool Execution::is_spinning_at(CodeAddress site) {
  Spin& spin = spins_[Fibers::current()];
  if (spin.has_paused && std::ranges::count(spin.loads, site) >= 2) {
    return true;
  }
  spin.loads.push_back(site);
  return false;
}

void Execution::spin_pause() {
  spins_[Fibers::current()].has_paused = true;
}

void Execution::begin_change() {
  spins_[Fibers::current()].loads.clear();
  spins_[Fibers::current()].has_paused = false;
  scheduler_.offer_preemption();
}

void Execution::finish_access(const Access& access) {
  last_access_ = access.site;
  if (const std::optional<Memory::Event>& earlier = memory_.race()) {
    const std::vector<SourcePlace> places = find_source_places(std::array{earlier->site, access.site});
    scheduler_.fail(fmt::format("data race: nothing orders thread {} in {} ({}) before thread {} in {} ({})",
                                earlier->thread, places[0].function, places[0].line, access.thread, places[1].function,
                                places[1].line));
  }
}

void Execution::plain_load(CodeAddress site, const void* address, size_t bytes) {
  if (!Fibers::is_thread_local(address)) {
    const Access access{Fibers::current(), address, bytes, site};
    memory_.plain_load(access);
    finish_access(access);
  }
}

void Execution::plain_store(CodeAddress site, void* address, size_t bytes) {
  if (!Fibers::is_thread_local(address)) {
    if (!Fibers::is_on_a_stack(address)) {
      sandbox_.record_store(address, bytes);
    }
    const Access access{Fibers::current(), address, bytes, site};
    memory_.plain_store(access);
    finish_access(access);
  }
}

uint64_t Execution::load(CodeAddress site, Operation operation, const void* address, size_t bytes) {
  const Access access{Fibers::current(), address, bytes, site};
  const bool is_spinning = is_spinning_at(site);
  if (is_spinning) {
    scheduler_.count_step();
  } else {
    scheduler_.offer_preemption();
  }
  operation = is_weakened(site, operation) ? Operation::Load : operation;
  const Memory::Loaded loaded = memory_.load(access, operation, is_spinning ? nullptr : &scheduler_.search());
  steps_.push_back({access.thread, operation, site, loaded.value, std::nullopt, loaded.is_stale});
  finish_access(access);
  return loaded.value;
}

void Execution::store(CodeAddress site, Operation operation, void* address, size_t bytes, uint64_t value) {
  const Access access{Fibers::current(), address, bytes, site};
  begin_change();
  operation = is_weakened(site, operation) ? Operation::Store : operation;
  sandbox_.record_store(address, bytes);
  memory_.store(access, operation, value);
  steps_.push_back({access.thread, operation, site, std::nullopt, value});
  finish_access(access);
}

uint64_t Execution::update(CodeAddress site, Operation operation, MemoryOrder order, void* address, size_t bytes,
                           const std::function<std::optional<uint64_t>(uint64_t)>& change) {
  const Access access{Fibers::current(), address, bytes, site};
  order = is_weakened(site, operation) ? MemoryOrder::Relaxed : order;
  if (order == MemoryOrder::Conservative) {
    fence();
  }
  begin_change();
  const uint64_t old_value = Memory::newest_value(access);
  const std::optional<uint64_t> new_value = change(old_value);
  sandbox_.record_store(address, bytes);
  memory_.update(access, order, new_value);
  steps_.push_back({access.thread, operation, site, old_value, new_value});
  finish_access(access);
  if (order == MemoryOrder::Conservative) {
    fence();
  }
  return old_value;
}

/// Full fences fall into one order, so it matters when each happens. Other barriers concern only their own thread.
void Execution::fence() {
  begin_change();
  memory_.barrier(Fibers::current(), Operation::Fence);
}

void Execution::barrier(CodeAddress site, Operation operation) {
  operation = is_weakened(site, operation) ? weakening_->barrier : operation;
  if (operation == Operation::Fence) {
    fence();
  } else {
    memory_.barrier(Fibers::current(), operation);
  }
  steps_.push_back({Fibers::current(), operation, site});
}

Execution::PermitState& Execution::state_of(Permits permits) {
  return permits_.try_emplace(permits.address, PermitState{permits.initial_count, {}}).first->second;
}

bool Execution::try_take(CodeAddress site, Permits permits) {
  begin_change();
  PermitState& state = state_of(permits);
  if (state.count == 0) {
    return false;
  }
  state.count--;
  memory_.acquire(Fibers::current(), state.released);
  steps_.push_back({Fibers::current(), Operation::Take, site});
  return true;
}

void Execution::take(CodeAddress site, Permits permits) {
  while (!try_take(site, permits)) {
    scheduler_.sleep(permits.address);
  }
}

void Execution::give(CodeAddress site, Permits permits) {
  PermitState& state = state_of(permits);
  state.count++;
  state.released |= memory_.release(Fibers::current());
  steps_.push_back({Fibers::current(), Operation::Give, site});
  scheduler_.wake(permits.address);
}

}  // namespace landfall::model
