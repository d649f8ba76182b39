#include "share/compiler/optimizer/builder/source_flow.hpp"

#include <algorithm>
#include <numeric>

#include "share/code/method_profile.hpp"
#include "share/compiler/optimizer/graph/flow_analysis.hpp"
#include "share/compiler/optimizer/graph/graph.hpp"
#include "share/utilities/flags.hpp"

namespace landfall::optimizer {
namespace {

constexpr float kUnknownWeight = -1;
/// What an edge weighs that has never been taken, where it must be compiled all the same.
constexpr float kLeastWeight = 0.25F;

/// A loop is unrolled if it goes round this often for each time that it ends.
constexpr float kLeastUnrolledIterations = 12;
/// In steps, with the counters of the profile.
constexpr uint32_t kLargestUnrolledSize = 80;
constexpr uint32_t kMostCopies = 4;

/// What gives a boolean by a test ends its region, so that a branch on that can be threaded.
bool ends_region(const Step& step) {
  const bool is_leaf = is_in_call_family(step.opcode) && call_family(step.opcode) == CallFamily::Leaf;
  return step.target != Step::kNoTarget || info_of(step.opcode).ends() || step.opcode == Opcode::InstanceOf || is_leaf;
}

}  // namespace

bool always_exits(const Step& step) {
  return step.is_unresolved && info_of(step.opcode).detour != Detour::TypeCheck;
}

SourceFlow::SourceFlow(const Task& task, const CodeFlow& code) : task_(task), code_(code) {
  split_into_regions();
  if (task.enters_loop()) {
    peel_enclosing_loops();
  }
  prune();
  FlowAnalysis flow = analyze(entry_);
  const size_t plain_count = regions_.size();
  for (uint32_t number = 0; number < plain_count; ++number) {
    if (flow.header(number) == number) {
      unroll(flow, number);
    }
  }
  if (regions_.size() != plain_count) {
    flow = analyze(entry_);
  }
  order_.assign(flow.order().begin(), flow.order().end());
  mark_loops(flow);
}

void SourceFlow::split_into_regions() {
  const std::span<const Step> steps = code_.steps();
  const auto step_at = [&](const Instruction* pc) {
    return static_cast<size_t>(std::ranges::lower_bound(steps, pc, {}, &Step::pc) - steps.begin());
  };
  std::vector<bool> is_start(steps.size() + 1);
  is_start[0] = is_start[step_at(task_.entrance())] = true;
  for (size_t number = 0; number < steps.size(); ++number) {
    code_.for_each_target(steps[number], [&](uint32_t target) { is_start[target] = true; });
    is_start[number + 1] = is_start[number + 1] || ends_region(steps[number]);
  }
  region_at_.resize(steps.size());
  for (uint32_t number = 0; number < steps.size(); ++number) {
    if (is_start[number]) {
      region_at_[number] = static_cast<uint32_t>(regions_.size());
      regions_.push_back({number, number});
    }
    ++regions_.back().end_step;
  }
  for (Region& region : regions_) {
    add_edges(region);
  }
  entry_ = region_at_[step_at(task_.entrance())];
}

void SourceFlow::add_edges(Region& region) {
  const Step& last = code_.steps()[region.end_step - 1];
  const auto add = [&](uint32_t step) { region.edges.push_back({region_at_[step], weight_of(region_at_[step])}); };
  code_.for_each_target(last, add);
  if (!info_of(last.opcode).ends()) {
    add(region.end_step);
  }
}

float SourceFlow::weight_of(uint32_t region) const {
  const Step& first = code_.steps()[regions_[region].first_step];
  return first.opcode == Opcode::CountEdge ? static_cast<float>(first.inputs[0]) : kUnknownWeight;
}

void SourceFlow::prune() {
  // Enough runs of a branch to say that one of its ways is rare.
  const float enough = std::clamp(static_cast<float>(flags().optimize_threshold) / 100, 1.0F, 30.0F);
  for (Region& region : regions_) {
    const std::span<const Step> steps = steps_of(region);
    if (std::ranges::any_of(steps, always_exits)) {
      region.edges.clear();
    }
    float total = 0;
    for (const Region::Edge& edge : region.edges) {
      total += std::max(edge.weight, 0.0F);
    }
    for (Region::Edge& edge : region.edges) {
      edge.region = edge.weight == 0 && total >= enough && task_.speculates() ? Region::kUnreached : edge.region;
      edge.weight = std::max(edge.weight, kLeastWeight);
    }
  }
}

FlowAnalysis SourceFlow::analyze(uint32_t entry) const {
  FlowAnalysis flow;
  for (const Region& region : regions_) {
    flow.add_vertex();
    for (const Region::Edge& edge : region.edges) {
      if (edge.region != Region::kUnreached) {
        flow.add_edge(edge.region);
      }
    }
  }
  if (!flow.analyze(entry)) {
    throw Bailout{"a loop with several entries"};
  }
  return flow;
}

/// Copies what can be reached from `start` without leaving a loop or coming to its header, and returns the copy of
/// `start`. `is_inside` is by original region, and `originals` says what each region is a copy of.
uint32_t SourceFlow::copy_from(uint32_t start, uint32_t header, const std::vector<bool>& is_inside,
                               std::vector<uint32_t>& originals) {
  const auto first_copy = static_cast<uint32_t>(regions_.size());
  std::vector<uint32_t> copies(first_copy);
  const auto copy_of = [&](uint32_t number) {
    if (copies[number] == 0) {
      copies[number] = static_cast<uint32_t>(regions_.size());
      regions_.push_back(Region(regions_[number]));
      originals.push_back(uint32_t{originals[number]});
    }
    return copies[number];
  };
  copy_of(start);
  for (size_t copy = first_copy; copy < regions_.size(); ++copy) {
    for (size_t edge = 0; edge < regions_[copy].edges.size(); ++edge) {
      const uint32_t target = regions_[copy].edges[edge].region;
      if (target != Region::kUnreached && target != header && is_inside[originals[target]]) {
        const uint32_t target_copy = copy_of(target);
        regions_[copy].edges[edge].region = target_copy;
      }
    }
  }
  return first_copy;
}

/// The rest of the running iteration of each loop around the entry becomes code before that loop.
void SourceFlow::peel_enclosing_loops() {
  // A loop that only a handler leads to is taken from its own header.
  const FlowAnalysis flow = analyze(0);
  if (!flow.is_reachable(entry_)) {
    return;
  }
  std::vector<uint32_t> originals(regions_.size());
  std::iota(originals.begin(), originals.end(), 0);
  std::vector<bool> is_inside(regions_.size());
  for (uint32_t header = flow.header(entry_); header != FlowAnalysis::kNone; header = flow.outer_header(header)) {
    for (uint32_t number = 0; number < is_inside.size(); ++number) {
      is_inside[number] = flow.is_in_loop(number, header);
    }
    entry_ = entry_ == header ? entry_ : copy_from(entry_, header, is_inside, originals);
    if (regions_.size() > flags().max_node_limit) {
      throw Bailout{"too many loops around the entry"};
    }
  }
}

/// Each copy keeps its tests, but only the first polls, and what is the same in all of them is computed once.
void SourceFlow::unroll(const FlowAnalysis& flow, uint32_t header) {
  std::vector<bool> is_inside(regions_.size());
  std::vector<uint32_t> body;
  uint32_t size = 0;
  for (auto next = std::ranges::find(flow.order(), header);
       next != flow.order().end() && flow.is_in_loop(*next, header); ++next) {
    const Region& region = regions_[*next];
    const std::span<const Step> steps = steps_of(region);
    size += static_cast<uint32_t>(steps.size());
    if (flow.header(*next) != header || 2 * size > kLargestUnrolledSize ||
        std::ranges::any_of(steps, [](const Step& step) { return is_in_call_family(step.opcode); })) {
      return;
    }
    is_inside[*next] = true;
    body.push_back(*next);
  }
  float iterations = 0;
  float ends = 1;
  for (const uint32_t number : body) {
    for (const Region::Edge& edge : regions_[number].edges) {
      const bool stays = edge.region != Region::kUnreached && is_inside[edge.region];
      iterations = stays ? std::max(iterations, edge.weight) : iterations;
      ends += stays ? 0 : edge.weight;
    }
  }
  std::vector<uint32_t> originals(regions_.size());
  std::iota(originals.begin(), originals.end(), 0);
  // The body is copied whole each time, and its back edges are led into the copy.
  uint32_t last_header = header;
  const uint32_t count =
      iterations >= kLeastUnrolledIterations * ends ? std::min(kMostCopies, kLargestUnrolledSize / size) : 1;
  for (uint32_t copy = 1; copy < count; ++copy) {
    last_header = copy_from(last_header, header, is_inside, originals);
    for (const uint32_t number : body) {
      for (Region::Edge& edge : regions_[number].edges) {
        edge.region = edge.region == header ? last_header : edge.region;
      }
    }
    body.resize(regions_.size() - last_header);
    std::iota(body.begin(), body.end(), last_header);
  }
}

void SourceFlow::mark_loops(const FlowAnalysis& flow) {
  for (const uint32_t number : order_) {
    const uint32_t header = flow.header(number);
    regions_[number].is_loop_header = header == number;
    if (header == FlowAnalysis::kNone || regions_[header].blame != nullptr) {
      continue;
    }
    // Some compilers put a loop's test at its end, and then the back edges of the bytecode lead elsewhere.
    const std::span<const Step> steps = steps_of(regions_[number]);
    if (const auto count = std::ranges::find(steps, Opcode::CountHot, &Step::opcode); count != steps.end()) {
      regions_[header].blame = &Narrow<ProfileCell>::from_bits(count->inputs[1])->count;
    }
  }
}

}  // namespace landfall::optimizer
