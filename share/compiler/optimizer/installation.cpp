#include "share/compiler/optimizer/installation.hpp"

#include <map>
#include <mutex>
#include <utility>

#include "share/classfile/class_loader_data.hpp"
#include "share/code/translator.hpp"
#include "share/compiler/compilation_log.hpp"
#include "share/compiler/optimizer/assumptions.hpp"
#include "share/objects/class.hpp"
#include "share/runtime/safepoint.hpp"
#include "share/utilities/flags.hpp"

namespace landfall {
namespace {

/// After so many invalidations a method stays in the tier below.
constexpr uint8_t kMostInvalidations = 16;

using Dependents = std::multimap<const Method*, OptimizedCode*>;

constinit std::mutex mutex;
/// Made with the first entry, and never destroyed.
constinit Dependents* dependents = nullptr;
/// How often a new class has invalidated code, and how many of those times every thread has since been stopped.
constinit uint32_t overridings = 0;
constinit uint32_t settled_overridings = 0;

MethodProfile& profile_of(const OptimizedCode& code) {
  return MethodProfile::of(code.source->method());
}

void lead_calls_to(const OptimizedCode& code) {
  Method* const method = code.source->method();
  AtomicAccess::release_store(&method->entry, Narrow(code.entrance));
  AtomicAccess::release_store(&method->native_entry, code.offset);
}

/// If another thread installs a newer translation meanwhile, either will do: the older one's counts lead to the newer.
void lead_calls_back(const OptimizedCode& code) {
  Method* const method = code.source->method();
  const Code& newest = *AtomicAccess::load_acquire(&method->code).get();
  const Tier tier = AtomicAccess::load(&newest.tier);
  AtomicAccess::cmpxchg(&method->native_entry, code.offset,
                        tier == Tier::Native ? AtomicAccess::load_acquire(&newest.native_entry) : 0);
  AtomicAccess::cmpxchg(&method->entry, Narrow(code.entrance),
                        Narrow(tier == Tier::Native ? newest.uncounted_entry() : newest.begin()));
}

void invalidate(OptimizedCode& code, std::string_view cause) {
  if (!std::exchange(code.is_valid, false)) {
    return;
  }
  MethodProfile& profile = profile_of(code);
  OptimizedCode** link = &profile.optimized;
  while (*link != &code) {
    link = &(*link)->next;
  }
  *link = code.next;
  AtomicAccess::store(&profile.invalidations,
                      static_cast<uint8_t>(std::min<int>(profile.invalidations + 1, UINT8_MAX)));
  if (profile.invalidations >= kMostInvalidations) {
    AtomicAccess::store(&profile.has_failed, true);
  }
  if (!code.enters_loop()) {
    lead_calls_back(code);
  }
  CodeLinks::close(code.entrance);
  for (const Instruction* pc = code.stops->begin(); pc != code.stops->end(); pc = pc->next()) {
    CodeLinks::close(pc);
  }
  CompilationLog::note_event(*code.source->method(), cause);
}

const OptimizedCode* find_valid(const MethodProfile& profile,
                                const std::function<bool(const OptimizedCode&)>& is_wanted) {
  const OptimizedCode* code = profile.optimized;
  while (code != nullptr && !is_wanted(*code)) {
    code = code->next;
  }
  return code;
}

}  // namespace

namespace optimizer {

void Installation::install(OptimizedCode& code, const CodeLinks& links, std::span<const Method* const> assumed_final) {
  const std::lock_guard lock(mutex);
  if (std::ranges::any_of(assumed_final, &Method::is_overridden)) {
    return;
  }
  dependents = dependents != nullptr ? dependents : new Dependents;
  for (const Method* const method : assumed_final) {
    dependents->emplace(method, &code);
  }
  add_behind_newest(*code.stops);
  MethodProfile& profile = profile_of(code);
  code.is_valid = true;
  code.next = std::exchange(profile.optimized, &code);
  (flags().deoptimize_a_lot ? CodeLinks{{links.entrances.back()}, {}} : links).open();
  if (!code.enters_loop()) {
    AtomicAccess::store(&profile.code_size, code.size);
    lead_calls_to(code);
  }
}

const OptimizedCode* Installation::find(const MethodProfile& profile,
                                        const std::function<bool(const OptimizedCode&)>& is_wanted) {
  const std::lock_guard lock(mutex);
  return find_valid(profile, is_wanted);
}

bool Installation::restore_entry(const MethodProfile& profile) {
  const std::lock_guard lock(mutex);
  const OptimizedCode* const code = find_valid(profile, [](const OptimizedCode& each) { return !each.enters_loop(); });
  if (code != nullptr) {
    lead_calls_to(*code);
  }
  return code != nullptr;
}

void Installation::note_avoidable_exit(OptimizedCode& code) {
  const uint32_t exits = AtomicAccess::load(&code.exit_count) + 1;
  AtomicAccess::store(&code.exit_count, exits);
  const uint32_t first_allowance = flags().optimize_threshold / 32 + 1;
  if (exits >= uint64_t{first_allowance} << AtomicAccess::load(&profile_of(code).invalidations) / 2) {
    const std::lock_guard lock(mutex);
    invalidate(code, "made not entrant: it has left too often");
  }
}

}  // namespace optimizer

void Assumptions::note_overriding(Method& method) {
  if (AtomicAccess::load_acquire(&method.is_overridden)) {
    return;
  }
  const std::lock_guard lock(mutex);
  if (dependents != nullptr && dependents->contains(&method)) {
    for (auto [next, end] = dependents->equal_range(&method); next != end; ++next) {
      invalidate(*next->second, "made not entrant: a new class overrides what it calls");
    }
    dependents->erase(&method);
    AtomicAccess::store(&overridings, overridings + 1);
  }
  AtomicAccess::release_store(&method.is_overridden, true);
}

void Assumptions::await_invalidations() {
  if (AtomicAccess::load_acquire(&overridings) != AtomicAccess::load_acquire(&settled_overridings)) {
    const StopTheWorld stopped;
    AtomicAccess::release_store(&settled_overridings, AtomicAccess::load(&overridings));
  }
}

void Assumptions::forget_unreached_loaders() {
  const std::lock_guard lock(mutex);
  if (dependents != nullptr) {
    std::erase_if(*dependents,
                  [](const auto& entry) { return !entry.second->source->method()->holder->loader_data->is_reached(); });
  }
}

}  // namespace landfall
