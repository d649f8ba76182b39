// Follows object code without running it. It knows where each value came from, though seldom the value itself, and so
// takes both ways at every branch.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/landfall/object_checks/state.hpp"

namespace landfall::tool::object_checks {

/// Each method throws NotUnderstood rather than skip anything.
class Machine {
 public:
  Machine(const Family& family, Listing& listing) : family_(family), listing_(listing), decoder_(family) {}

  /// Every way through a function whose first argument is the target, going round at most one loop once more.
  std::vector<Path> paths(const std::string& function);

  /// Every access that a function or its callees can make, where the first `pointers` arguments are targets.
  std::vector<Event> accesses(const std::string& function, int pointers);

 private:
  using States = std::vector<State>;

  // machine.cpp
  State enter(const std::string& function, int pointers);
  void step(State state, States& successors);

  // machine_data.cpp
  void execute(State& state, const Decoded& decoded, Position position);
  void execute_atomic(State& state, const Decoded& decoded, Position position);
  std::vector<Value> read_sources(State& state, const Decoded& decoded, Position position);
  void write_destinations(State& state, const Decoded& decoded, Position position, const std::vector<Value>& values);
  Event access_event(const State& state, const Decoded& decoded, Position position, const Value& address);
  void rename_registers(State& state, const Rule& rule);
  void push(State& state, const Value& value);
  Value pop(State& state);
  Value combine(Kind kind, const std::vector<Value>& sources) const;
  static Value address_of(const State& state, const Operand& operand, const Instruction& instruction);
  static EventSet record(State& state, const Event& event);
  static std::optional<size_t> compared_load(const std::vector<Value>& values);

  // machine_control.cpp
  void transfer(State state, const Decoded& decoded, States& successors);
  void take(State state, const Decoded& decoded, const Value& through, States& successors);
  void run_delay_slot(State& state, const Decoded& decoded, bool taken);
  void call_routine(State& state, const Rule& rule, const std::string& name, Position position);
  Value argument(const State& state, size_t slot);
  void leave(State& state);

  Register stack_pointer() { return decoder_.register_named(family_.stack_pointer); }

  const Family& family_;
  Listing& listing_;
  Decoder decoder_;
  std::set<std::string> routine_names_;
};

}  // namespace landfall::tool::object_checks
