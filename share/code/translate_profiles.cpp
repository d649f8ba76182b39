// Keeping profiles, and choosing by them what to inline for a dispatched call.
//
// A first translation has a ReceiverProfile for each such call, which is all that the lower tiers go by. With an
// optimizer above, the template engine keeps a MethodProfile, and so does the code to which optimized frames fall back.

#include <algorithm>
#include <map>

#include "share/code/method_translator.hpp"
#include "share/code/translator.hpp"

namespace landfall {
namespace {

/// Frequencies are scaled down until no edge of the outermost method is taken more often than this. In a method that is
/// called once and loops for long, not all that runs once is hot.
constexpr float kHighestFrequency = 30;
/// The share of a call's receivers that a class must have to get a guard.
constexpr float kLeastShare = 0.25F;

}  // namespace

void MethodTranslator::start_profile() {
  if (!translation_.draft().is_profiled) {
    return;
  }
  profile_ = &MethodProfile::of(method_);
  if (depth_ == 0) {
    count_heat();
    uint32_t highest = 1;
    for (const ProfileCell& cell : profile_->cells) {
      highest = std::max(highest, cell.load());
    }
    const auto entries = static_cast<float>(std::max(profile_->entries.load(), 1U));
    entry_frequency_ =
        profile_->has_branches ? std::min(kHighestFrequency * entries / static_cast<float>(highest), 1.0F) : 1;
  }
  if (profile_->has_branches && !translation_.is_for_optimizer()) {
    translation_.emit(Opcode::CountEdge, {0, pointer_operand(&profile_->entries)});
  }
}

/// Where optimized code may be entered: at the start of the outermost method, or of any loop.
void MethodTranslator::count_heat() {
  const bool is_entry = blocks_.empty();
  if (translation_.is_for_optimizer()) {
    translation_.emit(Opcode::Skip);
  }
  if (!is_entry || !translation_.is_for_optimizer()) {
    const Origin origin{scope_, is_entry ? Origin::kPrologue : static_cast<uint16_t>(bci_)};
    translation_.emit(Opcode::CountHot, {initial_heat(translation_.draft().tier, origin),
                                         is_entry ? 0 : pointer_operand(profile_->blame_of_loop(bci_))});
  }
}

/// One of `ways` out of a bytecode that has run `total` times, and has the frequency `before`.
void MethodTranslator::count_edge(const ProfileCell& cell, uint32_t total, size_t ways, float before) {
  const uint32_t count = cell.load();
  translation_.emit(Opcode::CountEdge, {count, pointer_operand(&cell)});
  const auto entries = static_cast<float>(std::max(profile_->entries.load(), 1U));
  frequency_ = total == 0 ? before / static_cast<float>(ways) : entry_frequency_ * static_cast<float>(count) / entries;
}

/// The last op is a conditional branch. It is turned round, so that each way has a count before it goes on.
void MethodTranslator::count_branch(uint32_t target) {
  constexpr uint32_t kBranchLength = 3;
  const ProfileCell* const cells = profile_->cells_at(next_bci_ - kBranchLength);
  const uint32_t total = cells[0].load() + cells[1].load();
  const float before = frequency_;
  const Label otherwise = translation_.draft().new_label();
  Op& branch = translation_.draft().ops.back();
  branch.opcode = opposite(branch.opcode);
  branch.target = otherwise;
  count_edge(cells[0], total, 2, before);
  translation_.emit_goto(reach(target));
  translation_.bind(otherwise);
  count_edge(cells[1], total, 2, before);
}

/// The last op is the switch. Each of its targets gets a count before it.
void MethodTranslator::count_switch(const SwitchView& cases) {
  Draft& draft = translation_.draft();
  const std::span<const ProfileCell> cells(profile_->cells_at(bci_), cases.count() + 1);
  uint32_t total = 0;
  for (const ProfileCell& cell : cells) {
    total += cell.load();
  }
  const float before = frequency_;
  const size_t op = draft.ops.size() - 1;
  Op relabelled = draft.ops[op];
  std::map<uint32_t, Label> counted;
  uint32_t index = 0;
  draft.for_each_target(relabelled, [&](Label& label) {
    const uint32_t target = index == 0 ? cases.default_target() : cases.target(index - 1);
    Label& counter = counted[target];
    if (counter == 0) {
      counter = draft.new_label();
      translation_.bind(counter);
      count_edge(cells[index], total, cells.size(), before);
      block_at(target).frequency += frequency_;
      translation_.emit_goto(label);
    }
    label = counter;
    ++index;
  });
  draft.ops[op] = relabelled;
}

void MethodTranslator::profile_classes(Register receiver) {
  // The call of a method handle has cells too, but that of a linker has none.
  const bool is_dispatched =
      bytecode_at(bci_) == Bytecode::Invokevirtual || bytecode_at(bci_) == Bytecode::Invokeinterface;
  if (profile_ != nullptr && is_dispatched) {
    translation_.emit(Opcode::ProfileClasses,
                      {receiver, pointer_operand(profile_->cells_at(bci_)), pointer_operand(holder_)});
  }
}

void MethodTranslator::profile_receiver(size_t argument_count) {
  if (translation_.is_hot() && profile_ == nullptr) {
    return;
  }
  stack_.load_entry(argument_count - 1);
  const Register receiver = stack_.peek(argument_count - 1).reg;
  profile_classes(receiver);
  if (!translation_.is_hot()) {
    // Room was made for every dispatched call in the outline.
    std::span<ReceiverProfile>& profiles = translation_.draft().profiles;
    profiles = {profiles.data(), profiles.size() + 1};
    profiles.back().bci = static_cast<uint16_t>(bci_);
    translation_.emit(Opcode::ProfileReceiver, {receiver, pointer_operand(&profiles.back())});
  }
}

std::optional<MethodTranslator::Guard> MethodTranslator::guard_from_first_translation(const CallTarget& target) const {
  const Code* first = AtomicAccess::load_acquire(&method_->code).get();
  while (first != nullptr && first->generation != 0) {
    first = AtomicAccess::load(&first->older).get();
  }
  const std::span<ReceiverProfile> profiles = first != nullptr ? first->profiles : std::span<ReceiverProfile>();
  const auto profile = std::ranges::find(profiles, bci_, &ReceiverProfile::bci);
  if (profile == profiles.end()) {
    return std::nullopt;
  }
  // A failed guard costs about a quarter of what a passed one saves.
  Class* const receiver = AtomicAccess::load_acquire(&profile->klass).get();
  const uint32_t hits = AtomicAccess::load(&profile->hits);
  const uint32_t misses = AtomicAccess::load(&profile->misses);
  Method* const callee = receiver != nullptr && hits > 2 * misses ? target_for_class(target, receiver) : nullptr;
  if (callee == nullptr) {
    return std::nullopt;
  }
  return Guard{callee, target.binding == CallTarget::Binding::Vtable && misses != 0 ? nullptr : receiver, hits, misses};
}

std::vector<MethodTranslator::Guard> MethodTranslator::guards_from_profile(const CallTarget& target) const {
  const ProfileCell* const cells = profile_->cells_at(bci_);
  uint32_t left = cells[2].load();
  const bool has_others = left != 0;
  std::vector<Guard> guards;
  for (const ProfileCell& cell : std::span(cells, 2)) {
    Class* const receiver = AtomicAccess::load_acquire(&cell.klass).get();
    const uint32_t count = cell.load();
    left += count;
    if (Method* const callee = receiver != nullptr ? target_for_class(target, receiver) : nullptr) {
      guards.push_back({callee, receiver, count});
    }
  }
  std::ranges::sort(guards, std::ranges::greater(), &Guard::passes);
  // One test of the method does for all the classes that inherit it.
  const bool is_shared = guards.size() == 2 && guards[0].method == guards[1].method;
  if (target.binding == CallTarget::Binding::Vtable && is_shared) {
    guards = {{guards[0].method, nullptr, guards[0].passes + guards[1].passes}};
  }
  const float enough = has_others && !is_shared ? kLeastShare * static_cast<float>(left) : 0;
  std::erase_if(guards, [&](const Guard& guard) { return static_cast<float>(guard.passes) <= enough; });
  for (Guard& guard : guards) {
    guard.failures = left -= guard.passes;
  }
  return guards;
}

std::vector<MethodTranslator::Guard> MethodTranslator::choose_guards(const CallTarget& target) const {
  if (target.binding == CallTarget::Binding::Vtable && !AtomicAccess::load(&target.method->is_overridden)) {
    return {{target.method, nullptr, Guard::kAlways, 0, true}};
  }
  const ProfileCell* const cells = translation_.is_for_optimizer() ? profile_->cells_at(bci_) : nullptr;
  if (cells != nullptr && cells[0].load() + cells[2].load() != 0) {
    return guards_from_profile(target);
  }
  const std::optional<Guard> guard = guard_from_first_translation(target);
  return guard ? std::vector{*guard} : std::vector<Guard>();
}

}  // namespace landfall
