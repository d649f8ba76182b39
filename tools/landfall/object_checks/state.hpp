// What is known of the registers and the stack at one point of a function.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "tools/landfall/object_checks/decoder.hpp"
#include "tools/landfall/object_checks/event.hpp"

namespace landfall::tool::object_checks {

/// What a value was computed from. A constant has no origin.
inline constexpr unsigned kFromTarget = 1;
inline constexpr unsigned kFromGlobal = 2;
inline constexpr unsigned kFromStack = 4;
inline constexpr unsigned kFromElsewhere = 8;

struct Value {
  static Value constant(int64_t number) { return {.origins = 0, .number = number}; }

  /// Something computed from both.
  Value mixed_with(const Value& other) const {
    return {.origins = origins | other.origins, .events = events | other.events};
  }

  /// Either of the two.
  Value or_else(const Value& other) const;

  Place place() const;
  bool operator==(const Value&) const = default;

  unsigned origins = kFromElsewhere;
  std::optional<int64_t> number{};  ///< Known for constants, and for addresses in the stack.
  EventSet events = 0;
  std::optional<size_t> compared{};  ///< For condition flags: the load whose value they test for equality.
  const std::string* symbol = nullptr;
};

class Registers {
 public:
  Value get(Register index) const { return index < values_.size() ? values_[index] : Value{}; }
  void set(Register index, const Value& value);

  /// Widens these to cover `other` too, and tells whether that changed them.
  bool absorb(const Registers& other);

 private:
  std::vector<Value> values_;
};

class Stack {
 public:
  /// An unknown address may be any slot.
  Value read(std::optional<int64_t> address, int size) const;
  void write(std::optional<int64_t> address, int size, const Value& value);
  bool absorb(const Stack& other);

 private:
  struct Slot {
    int size = 0;
    Value value;
  };

  std::map<int64_t, Slot> slots_;
};

struct Caller {
  Position resume;
  Registers registers;
};

struct State {
  bool absorb(const State& other);

  /// The position and those of the callers.
  std::vector<Position> context() const;

  Position position;  ///< With no section once the probe has returned.
  Registers registers;
  Stack stack;
  std::vector<Caller> callers;
  Path events;
};

}  // namespace landfall::tool::object_checks
