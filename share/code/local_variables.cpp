#include "share/code/local_variables.hpp"

#include <algorithm>
#include <set>

#include "share/code/method_outline.hpp"
#include "share/objects/descriptor.hpp"
#include "share/objects/range_index.hpp"

namespace landfall {
namespace {

using Kind = LocalVariable::Kind;

/// These bound the memory and the time, which a collection may be the one to ask for.
constexpr uint64_t kMostBlocksTimesLocals = 4'000'000;
constexpr uint64_t kMostBytesTimesHandlers = 4'000'000;

Kind kind_of(BasicType type) {
  if (type == BasicType::Reference) {
    return Kind::Reference;
  }
  return is_wide(type) ? Kind::Wide : Kind::Single;
}

Kind kind_stored_by(Bytecode store) {
  if (store == Bytecode::Astore) {
    return Kind::Reference;
  }
  return store == Bytecode::Lstore || store == Bytecode::Dstore ? Kind::Wide : Kind::Single;
}

/// Every local that has a register, by index, as it is when the method is entered.
std::vector<LocalVariable> locals_at_entry(const Method& method, const MethodOutline& outline) {
  std::vector<LocalVariable> locals;
  uint32_t next_argument = 0;
  const auto add = [&](uint32_t index, Kind kind) {
    locals.push_back({static_cast<uint16_t>(index), static_cast<Register>(locals.size()), kind});
  };
  if (!method.is_static()) {
    add(next_argument++, Kind::Reference);
  }
  for (const TypeDescriptor parameter : MethodDescriptor(method.descriptor->view())) {
    add(next_argument, kind_of(parameter.type()));
    next_argument += parameter.words();
  }
  for (const uint16_t written : outline.written_locals()) {
    const std::span arguments = std::span(locals).first(method.argument_count);
    if (!std::ranges::binary_search(arguments, written, {}, &LocalVariable::index)) {
      add(written, Kind::Unusable);
    }
  }
  std::ranges::sort(locals, {}, &LocalVariable::index);
  return locals;
}

/// Forward flow of the kinds of the locals, to a fixed point.
class KindFlow {
 public:
  /// A kind for each of the locals.
  using State = std::vector<Kind>;

  KindFlow(const Method& method, const MethodOutline& outline, std::span<const LocalVariable> locals)
      : method_(method), outline_(outline), locals_(locals), block_states_(outline.block_starts().size()) {}

  /// Empty if no path leads there.
  State before(uint32_t goal_bci) {
    State entry(locals_.size());
    std::ranges::transform(locals_, entry.begin(), &LocalVariable::kind);
    flow_to(0, entry);
    State found;
    while (!pending_.empty()) {
      walk_block(pending_.extract(pending_.begin()).value(), goal_bci, found);
    }
    return found;
  }

 private:
  void walk_block(size_t block, uint32_t goal_bci, State& found) {
    const Bytes code(method_.bytecode, method_.bytecode_length);
    State state = block_states_[block];
    uint32_t bci = outline_.block_starts()[block];
    do {
      if (bci == goal_bci) {
        found = state;
      }
      flow_to_handlers(bci, state);
      if (const std::optional<LocalAccess> access = decode_local_access(&code[bci]); access && access->is_store()) {
        store(*access, state);
      }
      if (!follow_branches(bci, state)) {
        return;
      }
      bci += instruction_length(code, bci);
    } while (bci < code.size() && !outline_.starts_block(bci));
    if (bci < code.size()) {
      flow_to(bci, state);
    }
  }

  void store(LocalAccess access, State& state) const {
    const auto at = static_cast<size_t>(std::ranges::lower_bound(locals_, access.index, {}, &LocalVariable::index) -
                                        locals_.begin());
    state[at] = kind_stored_by(access.code);
    if (at > 0 && locals_[at - 1].index + 1 == access.index && state[at - 1] == Kind::Wide) {
      state[at - 1] = Kind::Unusable;
    }
    if (state[at] == Kind::Wide && at + 1 < state.size() && locals_[at + 1].index == access.index + 1) {
      state[at + 1] = Kind::Unusable;
    }
  }

  /// Returns whether control can go on to the next instruction.
  bool follow_branches(uint32_t bci, const State& state) {
    const Bytecode code{method_.bytecode[bci]};
    if (const std::optional<uint32_t> target = decode_branch_target(method_.bytecode, bci)) {
      flow_to(*target, state);
    } else if (code == Bytecode::Tableswitch || code == Bytecode::Lookupswitch) {
      const SwitchView cases(method_.bytecode, bci);
      flow_to(cases.default_target(), state);
      for (uint32_t index = 0; index < cases.count(); ++index) {
        flow_to(cases.target(index), state);
      }
    }
    return !is_between(code, Bytecode::Goto, Bytecode::Return) && code != Bytecode::Athrow && code != Bytecode::GotoW;
  }

  void flow_to_handlers(uint32_t bci, const State& state) {
    ranges_.for_each_covering(bci, [&](uint32_t, ExceptionRange range) { flow_to(range.handler_bci, state); });
  }

  void flow_to(uint32_t bci, const State& state) {
    const std::span<const uint16_t> starts = outline_.block_starts();
    const auto block = static_cast<size_t>(std::ranges::lower_bound(starts, bci) - starts.begin());
    State& target = block_states_[block];
    if (target.empty()) {
      target = state;
      pending_.insert(block);
    }
    for (size_t local = 0; local < state.size(); ++local) {
      if (target[local] != state[local] && target[local] != Kind::Unusable) {
        target[local] = Kind::Unusable;
        pending_.insert(block);
      }
    }
  }

  const Method& method_;
  const RangeIndex ranges_{method_};
  const MethodOutline& outline_;
  const std::span<const LocalVariable> locals_;
  /// At the start of each block; empty until it is reached.
  std::vector<State> block_states_;
  /// The blocks whose state has changed since they were walked.
  std::set<size_t> pending_;
};

}  // namespace

std::vector<LocalVariable> find_local_variables(const Code& code, const Instruction* pc) {
  const Method& method = *code.method();
  if (method.is_compiled_lambda_form || method.is_force_inline) {
    return {};
  }
  const MethodOutline outline(method);
  std::vector<LocalVariable> locals = locals_at_entry(method, outline);
  const uint64_t places = outline.block_starts().size() + method.exception_range_count();
  if (locals.empty() || outline.has_subroutines() || places * locals.size() > kMostBlocksTimesLocals ||
      uint64_t{method.bytecode_length} * method.exception_range_count() > kMostBytesTimesHandlers) {
    return {};
  }
  if (const uint16_t bci = code.outermost_bci(code.origin_at(pc)); bci != Origin::kPrologue) {
    const KindFlow::State state = KindFlow(method, outline, locals).before(bci);
    for (size_t local = 0; local < locals.size(); ++local) {
      locals[local].kind = state.empty() ? Kind::Unusable : state[local];
    }
  }
  std::erase_if(locals, [](const LocalVariable& local) { return local.kind == Kind::Unusable; });
  return locals;
}

}  // namespace landfall
