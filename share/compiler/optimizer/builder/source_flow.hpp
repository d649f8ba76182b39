#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "share/compiler/optimizer/task.hpp"
#include "share/compiler/templates/code_flow.hpp"

namespace landfall::optimizer {

class FlowAnalysis;

/// Steps that are run from the first to the last. Several regions may be copies of the same steps.
struct Region {
  /// In place of a successor to which the profile has never seen control go.
  static constexpr uint32_t kUnreached = UINT32_MAX;

  struct Edge {
    uint32_t region;
    float weight;
  };

  uint32_t first_step;
  uint32_t end_step;
  /// A branch's target and then the next region; a switch's default and then each of its cases.
  std::vector<Edge> edges{};
  bool is_loop_header = false;
  /// Of a loop's header; see MethodProfile::blame_of_loop().
  const uint32_t* blame = nullptr;
};

/// A type test resolves its class only for an object, and may never have met one.
bool always_exits(const Step& step);

/// The paths through a task's register code that are to be compiled. Every loop has one entry, even if the task starts
/// in the middle of it, and small busy loops are unrolled.
class SourceFlow {
 public:
  /// Throws Bailout.
  SourceFlow(const Task& task, const CodeFlow& code);

  const Region& region(uint32_t number) const { return regions_[number]; }
  std::span<const Step> steps_of(const Region& region) const {
    return code_.steps().subspan(region.first_step, region.end_step - region.first_step);
  }
  size_t region_count() const { return regions_.size(); }
  /// The entry is first, and a region follows all that lead to it but by back edges.
  std::span<const uint32_t> order() const { return order_; }

 private:
  void split_into_regions();
  void add_edges(Region& region);
  float weight_of(uint32_t region) const;
  void prune();
  FlowAnalysis analyze(uint32_t entry) const;
  uint32_t copy_from(uint32_t start, uint32_t header, const std::vector<bool>& is_inside,
                     std::vector<uint32_t>& originals);
  void peel_enclosing_loops();
  void unroll(const FlowAnalysis& flow, uint32_t header);
  void mark_loops(const FlowAnalysis& flow);

  const Task& task_;
  const CodeFlow& code_;
  std::vector<Region> regions_;
  /// By step; only of those that start one.
  std::vector<uint32_t> region_at_;
  uint32_t entry_ = 0;
  std::vector<uint32_t> order_;
};

}  // namespace landfall::optimizer
