#include "tools/landfall/object_checks/machine.hpp"

#include <tuple>

namespace landfall::tool::object_checks {
namespace {

/// Any well aligned address does for the stack.
constexpr int64_t kStackAtEntry = 0x100000;

/// A primitive takes some tens of steps on each of a few paths, and a copy some thousands in all.
constexpr int kMostSteps = 200'000;

using Context = std::vector<Position>;

void count_step(int& steps, const std::string& function) {
  if (++steps > kMostSteps) {
    throw NotUnderstood("{} has too many paths to follow", function);
  }
}

}  // namespace

State Machine::enter(const std::string& function, int pointers) {
  const std::optional<Position> start = listing_.find(function);
  if (!start) {
    throw NotUnderstood("the disassembly has no function {}", function);
  }
  State state;
  state.position = *start;
  state.registers.set(stack_pointer(), {.origins = kFromStack, .number = kStackAtEntry});
  for (const std::string& name : family_.global_pointers) {
    state.registers.set(decoder_.register_named(name), {.origins = kFromGlobal});
  }
  for (int i = 0; i < pointers; i++) {
    if (family_.argument_registers.empty()) {
      const int offset = family_.stack_arguments + (i * family_.stack_argument_step);
      state.stack.write(kStackAtEntry + offset, family_.word, {.origins = kFromTarget});
    } else {
      state.registers.set(decoder_.register_named(family_.argument_registers.at(i)), {.origins = kFromTarget});
    }
  }
  if (family_.calls_push) {
    push(state, {.origins = kFromGlobal});
  }
  return state;
}

void Machine::step(State state, States& successors) {
  const Position position = state.position;
  if (position.index >= position.section->instructions.size()) {
    throw NotUnderstood("the code runs past the end of {}", position.section->name);
  }
  const Decoded& decoded = decoder_.decode(position.instruction().text);
  if (decoded.rule->kind >= Kind::Branch) {
    transfer(std::move(state), decoded, successors);
    return;
  }
  state.position = position.next();
  if (decoded.is_conditional) {
    State skipped = state;
    execute(state, decoded, position);
    if (state.events.size() == skipped.events.size()) {
      state.absorb(skipped);
    } else {
      successors.push_back(std::move(skipped));
    }
  } else {
    execute(state, decoded, position);
  }
  if (decoded.rule->may_skip) {
    successors.push_back(state);
    successors.back().position = state.position.next();
  }
  successors.push_back(std::move(state));
}

std::vector<Path> Machine::paths(const std::string& function) {
  struct Walk {
    State state;
    std::vector<std::pair<Position, Position>> visited;  ///< Each with the place that its function was called from.
    bool has_looped = false;
  };

  std::vector<Path> found;
  std::vector<Walk> walks;
  walks.push_back({.state = enter(function, 1), .visited = {}});
  for (int steps = 0; !walks.empty();) {
    Walk walk = std::move(walks.back());
    walks.pop_back();
    if (walk.state.position.section == nullptr) {
      found.push_back(std::move(walk.state.events));
      continue;
    }
    const std::pair here(walk.state.position,
                         walk.state.callers.empty() ? Position{} : walk.state.callers.back().resume);
    if (std::find(walk.visited.begin(), walk.visited.end(), here) != walk.visited.end()) {
      if (std::exchange(walk.has_looped, true)) {
        continue;
      }
      walk.visited.clear();
    }
    walk.visited.push_back(here);

    count_step(steps, function);
    States successors;
    step(std::move(walk.state), successors);
    for (State& successor : successors) {
      const bool is_last = &successor == &successors.back();
      walks.push_back({std::move(successor), is_last ? std::move(walk.visited) : walk.visited, walk.has_looped});
    }
  }
  if (found.empty()) {
    throw NotUnderstood("no path leads to the end of {}", function);
  }
  std::ranges::sort(found, {}, &Path::size);
  return found;
}

std::vector<Event> Machine::accesses(const std::string& function, int pointers) {
  std::map<Context, State> reached;
  std::set<Context> changed;
  const auto reach = [&](const State& state) {
    const auto [known, is_new] = reached.try_emplace(state.context(), state);
    if (is_new || known->second.absorb(state)) {
      changed.insert(known->first);
    }
  };

  std::map<std::tuple<Position, Kind, Place>, Event> found;
  reach(enter(function, pointers));
  for (int steps = 0; !changed.empty();) {
    count_step(steps, function);
    States successors;
    step(reached.at(changed.extract(changed.begin()).value()), successors);
    for (State& successor : successors) {
      for (const Event& event : std::exchange(successor.events, {})) {
        if (event.is_access()) {
          found.try_emplace({event.position, event.kind, event.place}, event);
        }
      }
      if (successor.position.section != nullptr) {
        reach(successor);
      }
    }
  }

  std::vector<Event> events;
  events.reserve(found.size());
  for (const auto& [key, event] : found) {
    events.push_back(event);
  }
  return events;
}

}  // namespace landfall::tool::object_checks
