// The instructions that compute, load and store.
#include <bit>
#include <cstdlib>
#include <limits>

#include "tools/landfall/object_checks/machine.hpp"

namespace landfall::tool::object_checks {
namespace {

Value mixture_of(const std::vector<Value>& values) {
  if (values.size() == 1) {
    return values.front();
  }
  Value mixture{.origins = 0};
  for (const Value& value : values) {
    mixture = mixture.mixed_with(value);
  }
  return mixture;
}

/// A relocation makes the value the address of its symbol, or part of that.
Value relocated(Value value, const Instruction& instruction) {
  if (!instruction.relocation.symbol.empty()) {
    value = {.origins = (value.origins & kFromTarget) | kFromGlobal, .symbol = &instruction.relocation.symbol};
  }
  return value;
}

/// The entry of a pool of constants that lies among the instructions.
Value pool_entry(Position position) {
  const std::optional<uint64_t> address = position.instruction().target;
  const std::optional<Position> entry = address ? position_at(*position.section, *address) : std::nullopt;
  if (!entry) {
    return {};
  }
  const Words words = split(entry->instruction().text, " ");
  // LLVM prints the bytes of data before it.
  const bool is_number =
      words.size() >= 2 && words.end()[-2] == ".word" && words.back().size() == sizeof "0x12345678" - 1;
  const auto number = static_cast<int32_t>(std::strtoull(words.back().c_str(), nullptr, 16));
  return relocated(is_number ? Value::constant(number) : Value{}, entry->instruction());
}

/// How many registers an instruction loads or stores, each at the next address.
size_t transferred_registers(const Decoded& decoded, bool destinations) {
  size_t count = 0;
  for (const Operand& operand : decoded.operands) {
    if (!operand.is_memory && !operand.is_implicit && (destinations ? operand.is_destination : operand.is_source)) {
      count += std::max<size_t>(operand.registers.size(), 1);
    }
  }
  return count;
}

std::optional<int64_t> advanced(std::optional<int64_t> address, int64_t bytes) {
  return address ? std::optional(*address + bytes) : std::nullopt;
}

}  // namespace

void Machine::execute(State& state, const Decoded& decoded, Position position) {
  const Rule& rule = *decoded.rule;
  const Instruction& instruction = position.instruction();
  if (rule.kind == Kind::Nothing) {
    return;
  }
  if (rule.kind == Kind::Barrier) {
    record(state, {.position = position, .rule = &rule});
    return;
  }
  if (rule.kind >= Kind::LoadLinked) {
    execute_atomic(state, decoded, position);
    return;
  }

  std::vector<Value> values = read_sources(state, decoded, position);
  if (values.empty() && (rule.kind == Kind::Move || rule.kind == Kind::Push)) {
    values = {Value::constant(0)};
  }
  if (rule.kind == Kind::Push) {
    for (auto value = values.rbegin(); value != values.rend(); ++value) {
      push(state, *value);
    }
    return;
  }
  if (rule.kind == Kind::Pop) {
    values.resize(transferred_registers(decoded, true));
    std::ranges::generate(values, [&] { return pop(state); });
  } else if (rule.kind == Kind::Link) {
    push(state, {});
    const Value frame = state.registers.get(stack_pointer());
    state.registers.set(stack_pointer(), combine(Kind::Add, {frame, mixture_of(values)}));
    values = {frame};
  } else if (rule.kind == Kind::Literal) {
    values = {pool_entry(position)};
  } else if (rule.kind != Kind::Load && rule.kind != Kind::Store) {
    const bool is_immediate = std::ranges::none_of(decoded.operands, &Operand::is_memory);
    const Value result = combine(rule.kind, values);
    values = {is_immediate ? relocated(result, instruction) : result};
  }
  rename_registers(state, rule);
  write_destinations(state, decoded, position, values);
}

void Machine::rename_registers(State& state, const Rule& rule) {
  for (size_t i = 0; i < rule.renames.size(); i += 2) {
    state.registers.set(decoder_.register_named(rule.renames[i + 1]),
                        state.registers.get(decoder_.register_named(rule.renames[i])));
  }
}

void Machine::execute_atomic(State& state, const Decoded& decoded, Position position) {
  const auto memory = std::ranges::find_if(decoded.operands, &Operand::is_memory);
  if (memory == decoded.operands.end()) {
    throw NotUnderstood("cpu/families/{}.isa gives `{}` no address", family_.name, position.instruction().text);
  }
  Event event = access_event(state, decoded, position, address_of(state, *memory, position.instruction()));
  event.kind = decoded.rule->kind;
  for (const Operand& operand : decoded.operands) {
    for (const Register source : operand.registers) {
      event.depends_on |= operand.is_source && !operand.is_memory ? state.registers.get(source).events : 0;
    }
  }
  const Value result{.events = record(state, event)};
  for (const Operand& operand : decoded.operands) {
    for (const Register destination : operand.registers) {
      if (operand.is_destination && !operand.is_memory) {
        state.registers.set(destination, result);
      }
    }
  }
  if (event.kind == Kind::CompareExchange && std::ranges::count(decoded.rule->writes, "flags") != 0) {
    state.registers.set(decoder_.register_named("flags"),
                        {.events = result.events, .compared = state.events.size() - 1});
  }
}

std::vector<Value> Machine::read_sources(State& state, const Decoded& decoded, Position position) {
  std::vector<Value> values;
  for (const Operand& operand : decoded.operands) {
    if (!operand.is_source) {
      continue;
    }
    if (!operand.is_memory) {
      for (const Register source : operand.registers) {
        values.push_back(state.registers.get(source));
      }
      if (operand.registers.empty()) {
        values.push_back(operand.is_opaque ? Value{.origins = 0} : Value::constant(operand.number));
      }
      continue;
    }
    const Value address = address_of(state, operand, position.instruction());
    if (operand.is_address) {
      values.push_back(address);
    } else if (address.place() == Place::Stack) {
      const size_t count = decoded.rule->kind == Kind::Load ? transferred_registers(decoded, true) : 1;
      const int size = decoded.size == 0 ? family_.word : decoded.size;
      for (size_t i = 0; i < count; i++) {
        values.push_back(state.stack.read(advanced(address.number, i * size), size));
      }
    } else {
      Event event = access_event(state, decoded, position, address);
      event.kind = Kind::Load;
      const bool is_global = event.place == Place::Global;
      values.push_back({.origins = is_global ? kFromGlobal : kFromElsewhere,
                        .events = record(state, event),
                        .symbol = is_global ? address.symbol : nullptr});
    }
  }
  return values;
}

/// Where values and destinations pair off, as in a load of several registers, each gets its own.
void Machine::write_destinations(State& state, const Decoded& decoded, Position position,
                                 const std::vector<Value>& values) {
  const bool pair_off = values.size() == transferred_registers(decoded, true);
  const Value mixture = mixture_of(values);
  size_t next = 0;
  for (const Operand& operand : decoded.operands) {
    if (!operand.is_destination) {
      continue;
    }
    if (!operand.is_memory) {
      for (const Register destination : operand.registers) {
        state.registers.set(destination, pair_off && next < values.size() ? values[next++] : mixture);
      }
      continue;
    }
    const Value address = address_of(state, operand, position.instruction());
    if (address.place() != Place::Stack) {
      Event event = access_event(state, decoded, position, address);
      event.kind = Kind::Store;
      event.depends_on = mixture.events;
      record(state, event);
      continue;
    }
    const int size = decoded.size == 0 ? family_.word : decoded.size;
    for (size_t i = 0; i < values.size(); i++) {
      state.stack.write(advanced(address.number, i * size), size, values[i]);
    }
    if (decoded.rule->writeback) {
      state.registers.set(operand.registers.front(), address);
    }
  }
}

Event Machine::access_event(const State& state, const Decoded& decoded, Position position, const Value& address) {
  if (decoded.size == 0) {
    throw NotUnderstood("cpu/families/{}.isa does not say how wide `{}` is", family_.name, position.instruction().text);
  }
  return {.position = position,
          .rule = decoded.rule,
          .place = address.place(),
          .size = decoded.size,
          .width = decoded.width,
          .ordering = decoded.rule->ordering,
          .ordering_on_failure = decoded.rule->ordering,
          .is_restartable =
              family_.restarts_on_negative_stack && state.registers.get(stack_pointer()).number.value_or(0) < 0};
}

void Machine::push(State& state, const Value& value) {
  const Value top = combine(Kind::Subtract, {state.registers.get(stack_pointer()), Value::constant(family_.word)});
  state.registers.set(stack_pointer(), top);
  state.stack.write(top.number, family_.word, value);
}

Value Machine::pop(State& state) {
  const Value top = state.registers.get(stack_pointer());
  state.registers.set(stack_pointer(), combine(Kind::Add, {top, Value::constant(family_.word)}));
  return state.stack.read(top.number, family_.word);
}

Value Machine::combine(Kind kind, const std::vector<Value>& sources) const {
  if (kind == Kind::Move && sources.size() == 1) {
    return sources.front();
  }
  Value result = mixture_of(sources).mixed_with({.origins = 0});
  if (kind == Kind::Compare) {
    result.compared = compared_load(sources);
  } else if (kind == Kind::Invert && sources.size() == 1 && sources[0].number) {
    result.number = ~*sources[0].number;
  } else if (kind >= Kind::Add && kind <= Kind::Or && sources.size() == 2) {
    result.symbol = sources[0].symbol != nullptr ? sources[0].symbol : sources[1].symbol;
    if (sources[0].number && sources[1].number) {
      const auto left = static_cast<uint64_t>(*sources[0].number);
      const auto right = static_cast<uint64_t>(*sources[1].number);
      const uint64_t bits = kind == Kind::Add        ? left + right
                            : kind == Kind::Subtract ? left - right
                            : kind == Kind::And      ? left & right
                                                     : left | right;
      result.number = family_.word == 4 ? static_cast<int32_t>(bits) : static_cast<int64_t>(bits);
    }
  }
  return result;
}

Value Machine::address_of(const State& state, const Operand& operand, const Instruction& instruction) {
  Value address = Value::constant(operand.number);
  for (const Register part : operand.registers) {
    address = address.mixed_with(state.registers.get(part));
  }
  if (operand.registers.size() == 1) {
    const Value base = state.registers.get(operand.registers.front());
    address.number = advanced(base.number, operand.number);
    address.symbol = base.symbol;
  }
  return address.place() == Place::Stack ? address : relocated(address, instruction);
}

EventSet Machine::record(State& state, const Event& event) {
  if (state.events.size() == std::numeric_limits<EventSet>::digits) {
    throw NotUnderstood("a path has more than {} accesses, barriers and branches", state.events.size());
  }
  state.events.push_back(event);
  return EventSet{1} << (state.events.size() - 1);
}

/// The latest load that one of two values comes from, if the other is a variable that does not come from it.
std::optional<size_t> Machine::compared_load(const std::vector<Value>& values) {
  std::vector<Value> variables;
  std::ranges::copy_if(values, std::back_inserter(variables), [](const Value& value) { return value.origins != 0; });
  if (variables.size() != 2) {
    return std::nullopt;
  }
  const int left = std::bit_width(variables[0].events);
  const int right = std::bit_width(variables[1].events);
  return left == right ? std::nullopt : std::optional<size_t>(std::max(left, right) - 1);
}

}  // namespace landfall::tool::object_checks
