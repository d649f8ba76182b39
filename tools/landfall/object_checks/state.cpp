#include "tools/landfall/object_checks/state.hpp"

namespace landfall::tool::object_checks {
namespace {

bool widen(Value& value, const Value& other) {
  const Value wider = value.or_else(other);
  return std::exchange(value, wider) != wider;
}

}  // namespace

Value Value::or_else(const Value& other) const {
  Value either = mixed_with(other);
  either.number = number == other.number ? number : std::nullopt;
  either.symbol = symbol == other.symbol ? symbol : nullptr;
  return either;
}

Place Value::place() const {
  if ((origins & kFromTarget) != 0) {
    return (origins & kFromGlobal) != 0 ? Place::Table : Place::Target;
  }
  if ((origins & kFromStack) != 0) {
    return Place::Stack;
  }
  return (origins & kFromElsewhere) != 0 ? Place::Unknown : Place::Global;
}

void Registers::set(Register index, const Value& value) {
  values_.resize(std::max(values_.size(), index + 1));
  values_[index] = value;
}

bool Registers::absorb(const Registers& other) {
  values_.resize(std::max(values_.size(), other.values_.size()));
  bool changed = false;
  for (Register index = 0; index < values_.size(); index++) {
    changed |= widen(values_[index], other.get(index));
  }
  return changed;
}

Value Stack::read(std::optional<int64_t> address, int size) const {
  std::optional<Value> found;
  for (const auto& [start, slot] : slots_) {
    if (!address || (start < *address + size && *address < start + slot.size)) {
      found = found ? found->mixed_with(slot.value) : slot.value;
    }
  }
  return address ? found.value_or(Value{}) : Value{}.mixed_with(found.value_or(Value{}));
}

void Stack::write(std::optional<int64_t> address, int size, const Value& value) {
  if (!address) {
    for (auto& [start, slot] : slots_) {
      widen(slot.value, value);
    }
    return;
  }
  std::erase_if(slots_, [&](const auto& entry) {
    return entry.first >= *address && entry.first + entry.second.size <= *address + size;
  });
  slots_[*address] = {size, value};
}

bool Stack::absorb(const Stack& other) {
  bool changed = false;
  for (const auto& [start, slot] : other.slots_) {
    const auto [mine, is_new] = slots_.emplace(start, slot);
    changed |= is_new || widen(mine->second.value, slot.value);
  }
  return changed;
}

bool State::absorb(const State& other) {
  bool changed = registers.absorb(other.registers);
  changed |= stack.absorb(other.stack);
  for (size_t depth = 0; depth < callers.size(); depth++) {
    changed |= callers[depth].registers.absorb(other.callers[depth].registers);
  }
  return changed;
}

std::vector<Position> State::context() const {
  std::vector<Position> positions{position};
  for (const Caller& caller : callers) {
    positions.push_back(caller.resume);
  }
  return positions;
}

}  // namespace landfall::tool::object_checks
