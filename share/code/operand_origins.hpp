#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "share/objects/method.hpp"

namespace landfall {

/// Finds which instructions pushed the operands that reach one instruction of a method, and so on backwards. It looks
/// no further than it must to reach that instruction, so its answers suit messages but are no proof.
class OperandOrigins {
 public:
  OperandOrigins(const Method& method, uint32_t goal_bci);

  /// The instruction that pushed the word `depth` below the top of the stack before `bci`. Copies and casts are seen
  /// through. Empty if paths disagree, or if `depth` is over 1 at another instruction than the goal.
  std::optional<uint32_t> origin(uint32_t bci, uint32_t depth) const;

  /// Whether a store into the local variable may precede `bci`.
  bool may_be_written(uint32_t bci, uint32_t local) const;

 private:
  static constexpr uint16_t kUnknown = 0xFFFF;
  static constexpr uint32_t kTrackedLocals = 64;

  struct State {
    std::vector<uint16_t> stack;
    uint64_t written_locals = 0;

    uint16_t at_depth(size_t depth) const { return depth < stack.size() ? stack[stack.size() - 1 - depth] : kUnknown; }
    void merge(const State& other);
  };

  /// What is kept of the state before every instruction.
  struct Summary {
    std::array<uint16_t, 2> top{kUnknown, kUnknown};
    uint64_t written_locals = 0;
  };

  /// Walks the code once in order. Returns whether another walk could get further.
  bool walk();
  void apply(uint32_t bci, State& state) const;
  /// Returns whether control can go on to the next instruction.
  bool follow_branches(uint32_t bci, const State& state);
  void flow_to(uint32_t bci, const State& state);

  const Method& method_;
  const uint32_t goal_bci_;
  State goal_;
  std::vector<Summary> summaries_;
  std::unordered_map<uint32_t, State> targets_;
  /// Instructions walked and stack words copied, which is bounded.
  size_t work_ = 0;
};

}  // namespace landfall
