#pragma once

#include <vector>

#include "share/compiler/optimizer/backend/live_ranges.hpp"

namespace landfall::optimizer {

/// Gives each value that needs one a slot of the frame, for all its life.
///
/// A phi and its inputs form a *web* as far as they are never live together. A web has one slot, so that a variable
/// that passes through a phi unchanged is not copied.
class FrameSlots {
 public:
  FrameSlots(const Graph& graph, const LiveRanges& ranges);

  /// The value that stands for the web.
  uint32_t web_of(uint32_t value) const;
  /// Chosen when it is first asked for. A parameter has its own.
  uint32_t slot_of(uint32_t value);
  uint32_t count() const { return static_cast<uint32_t>(occupied_.size()); }

 private:
  using Intervals = std::vector<LiveRanges::Interval>;

  static constexpr uint32_t kNoSlot = UINT32_MAX;

  Intervals& intervals_of(uint32_t web);
  void join(uint32_t one, uint32_t other);
  void occupy(uint32_t web, uint32_t slot);

  const LiveRanges& ranges_;
  /// By value.
  std::vector<uint32_t> parents_;
  std::vector<uint32_t> slots_;
  /// By web, made on demand; and by slot. Descending.
  std::vector<Intervals> intervals_;
  std::vector<Intervals> occupied_;
};

}  // namespace landfall::optimizer
