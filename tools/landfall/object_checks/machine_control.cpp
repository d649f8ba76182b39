// Branches, calls and the library routines that are taken at their word.
#include <cstdlib>

#include "tools/landfall/object_checks/machine.hpp"

namespace landfall::tool::object_checks {
namespace {

constexpr size_t kDeepestCall = 8;

/// The relocation of a call adds at most this to a section's start, for the length of an instruction or a prologue.
constexpr int64_t kLargestEntryOffset = 8;

/// Notes what a branch has shown, and tells whether the path is possible: a value that differed from what was expected
/// is not found equal later.
bool learn(State& state, std::optional<size_t> load, bool equal) {
  if (!load || *load >= state.events.size()) {
    return true;
  }
  Comparison& known = state.events[*load].comparison;
  if (known == Comparison::Unequal && equal) {
    return false;
  }
  known = equal ? Comparison::Equal : Comparison::Unequal;
  return true;
}

/// The target of a branch within its section, if that is what it has.
std::optional<Position> local_target(Position position) {
  const Instruction& instruction = position.instruction();
  const std::string& symbol = instruction.relocation.symbol;
  if (symbol == position.section->name) {
    return position_at(*position.section, instruction.relocation.addend);
  }
  if (instruction.target && (symbol.empty() || symbol.starts_with(".L"))) {
    return position_at(*position.section, *instruction.target);
  }
  return std::nullopt;
}

std::string callee_of(const Instruction& instruction, const Value& through, bool is_direct) {
  if (!is_direct && through.symbol != nullptr) {
    return *through.symbol;
  }
  const Relocation& relocation = instruction.relocation;
  const bool is_inside_section = relocation.symbol.starts_with('.') && relocation.addend > kLargestEntryOffset;
  if (!relocation.symbol.empty() && !is_inside_section) {
    return relocation.symbol;
  }
  if (!is_direct && through.number) {
    return fmt::format("{:#x}", static_cast<uint32_t>(*through.number));
  }
  throw NotUnderstood("it is not known where `{}` leads", instruction.text);
}

/// What the C++ memory order in an argument promises.
Ordering ordering_for(const Value& order, const std::string& routine) {
  if (!order.number || *order.number < __ATOMIC_RELAXED || *order.number > __ATOMIC_SEQ_CST) {
    throw NotUnderstood("it is not known which memory order is passed to {}", routine);
  }
  const int64_t number = *order.number;
  return {.acquire = number != __ATOMIC_RELAXED && number != __ATOMIC_RELEASE,
          .release = number >= __ATOMIC_RELEASE,
          .sequential = number == __ATOMIC_SEQ_CST};
}

}  // namespace

void Machine::transfer(State state, const Decoded& decoded, States& successors) {
  const Kind kind = decoded.rule->kind;
  const Position position = state.position;
  const std::vector<Value> sources = read_sources(state, decoded, position);
  if (kind >= Kind::Jump && !decoded.is_conditional && !decoded.rule->is_conditional) {
    take(std::move(state), decoded, combine(Kind::Move, sources), successors);
    return;
  }

  const Value condition =
      decoded.is_conditional ? state.registers.get(decoder_.register_named("flags")) : combine(Kind::Compute, sources);
  if (condition.events != 0) {
    record(state, {.kind = Kind::Branch, .position = position, .rule = decoded.rule, .depends_on = condition.events});
  }
  if (!decoded.is_conditional) {
    write_destinations(state, decoded, position, {condition});
  }
  std::optional<size_t> load;
  if (kind == Kind::BranchIfEqual || kind == Kind::BranchIfUnequal) {
    load = sources.size() == 1 ? sources.front().compared : compared_load(sources);
  }

  State untaken = state;
  if (learn(untaken, load, kind == Kind::BranchIfUnequal)) {
    run_delay_slot(untaken, decoded, false);
    successors.push_back(std::move(untaken));
  }
  if (learn(state, load, kind == Kind::BranchIfEqual)) {
    take(std::move(state), decoded, combine(Kind::Move, sources), successors);
  }
}

/// Leaves the position after the branch and its slot.
void Machine::run_delay_slot(State& state, const Decoded& decoded, bool taken) {
  const Instruction& branch = state.position.instruction();
  const DelaySlot kind = decoded.rule->slot;
  state.position = state.position.next();
  if (kind == DelaySlot::None) {
    return;
  }
  const Position slot = std::exchange(state.position, state.position.next());
  const bool is_backward = branch.target.value_or(0) <= branch.address;
  if (kind == DelaySlot::Always || (kind == DelaySlot::IfTaken ? taken : taken == is_backward)) {
    const bool exists = slot.index < slot.section->instructions.size();
    const Decoded* const filler = exists ? &decoder_.decode(slot.instruction().text) : nullptr;
    if (filler == nullptr || filler->rule->kind >= Kind::Branch || filler->rule->may_skip) {
      throw NotUnderstood("the delay slot of `{}` holds no ordinary instruction", branch.text);
    }
    execute(state, *filler, slot);
  }
}

void Machine::take(State state, const Decoded& decoded, const Value& through, States& successors) {
  const Kind kind = decoded.rule->kind;
  const Position position = state.position;
  if (kind == Kind::Stop) {
    return;
  }
  rename_registers(state, *decoded.rule);
  run_delay_slot(state, decoded, true);
  if (kind == Kind::Return) {
    leave(state);
    successors.push_back(std::move(state));
    return;
  }

  const bool is_direct = decoded.rule->roles.find('t') != std::string::npos;
  std::optional<Position> target = is_direct ? local_target(position) : std::nullopt;
  if (!target) {
    const std::string callee = callee_of(position.instruction(), through, is_direct);
    if (const Rule* const routine = family_.routine(callee)) {
      if (routine->kind != Kind::Stop) {
        if (kind != Kind::Call && family_.calls_push) {
          pop(state);
        }
        call_routine(state, *routine, callee, position);
        if (kind != Kind::Call) {
          leave(state);
        }
        successors.push_back(std::move(state));
      }
      return;
    }
    target = listing_.find(callee);
    if (!target) {
      throw NotUnderstood("it calls {}, which is not the port's, and which cpu/families/{}.isa does not describe",
                          callee, family_.name);
    }
  }

  if (kind == Kind::Call) {
    if (state.callers.size() == kDeepestCall) {
      throw NotUnderstood("calls nest more than {} deep", kDeepestCall);
    }
    // A call of the next instruction only finds the code's own address.
    if (*target != state.position) {
      state.callers.push_back({.resume = state.position, .registers = state.registers});
    }
    write_destinations(state, decoded, position, {{.origins = kFromGlobal}});
    if (family_.calls_push) {
      push(state, {.origins = kFromGlobal});
    }
  }
  state.position = *target;
  successors.push_back(std::move(state));
}

/// The caller relies on no register that the callee may change, except for the result.
void Machine::leave(State& state) {
  if (state.callers.empty()) {
    state.position = {};
    return;
  }
  Caller caller = std::move(state.callers.back());
  state.callers.pop_back();
  for (const std::string& name : family_.result_registers) {
    const Register result = decoder_.register_named(name);
    caller.registers.set(result, state.registers.get(result));
  }
  state.registers = std::move(caller.registers);
  state.position = caller.resume;
}

Value Machine::argument(const State& state, size_t slot) {
  const Words& registers = family_.argument_registers;
  if (slot < registers.size()) {
    return state.registers.get(decoder_.register_named(registers[slot]));
  }
  const std::optional<int64_t> top = state.registers.get(stack_pointer()).number;
  const int offset =
      family_.stack_arguments + (static_cast<int>(slot - registers.size()) * family_.stack_argument_step);
  return top ? state.stack.read(*top + offset, family_.word) : Value{};
}

void Machine::call_routine(State& state, const Rule& rule, const std::string& name, Position position) {
  Event event{.kind = rule.kind,
              .position = position,
              .rule = &rule,
              .routine = &*routine_names_.insert(name).first,
              .size = rule.size != 0 ? rule.size : std::atoi(name.substr(name.rfind('_') + 1).c_str()),
              .ordering = rule.ordering,
              .ordering_on_failure = rule.ordering};
  size_t slot = 0;
  for (const std::string& parameter : rule.arguments) {
    const bool is_pair = parameter == "value" && event.size > family_.word;
    slot += is_pair && family_.aligned_pairs ? slot % 2 : 0;
    const Value value = argument(state, slot);
    slot += is_pair ? 2 : 1;
    if (parameter == "address") {
      event.place = value.place();
    } else if (parameter == "value") {
      event.depends_on |= value.events;
    } else if (parameter == "size") {
      event.size = static_cast<int>(value.number.value_or(0));
    } else if (parameter == "order") {
      event.ordering = ordering_for(value, name);
    } else if (parameter == "failure-order") {
      event.ordering_on_failure = ordering_for(value, name);
    }
  }
  if (event.is_access() && event.size == 0) {
    throw NotUnderstood("it is not known how many bytes {} accesses", name);
  }
  const Value result{.events = event.is_access() || event.kind == Kind::Barrier ? record(state, event) : 0};
  if (rule.kind != Kind::Nothing && rule.kind != Kind::Barrier) {
    for (const std::string& returned : family_.result_registers) {
      state.registers.set(decoder_.register_named(returned), result);
    }
  }
  for (const std::string& written : rule.writes) {
    state.registers.set(decoder_.register_named(written), event.is_access() ? result : Value{.origins = kFromGlobal});
  }
}

}  // namespace landfall::tool::object_checks
