// The order, dominators, loops and frequencies of a graph's blocks.

#include <ranges>
#include <utility>

#include "share/compiler/optimizer/graph/flow_analysis.hpp"
#include "share/compiler/optimizer/graph/graph.hpp"

namespace landfall::optimizer {
namespace {

/// For a loop that the profile has seldom or never seen end.
constexpr float kMostIterations = 200;

FlowAnalysis describe_flow(std::span<Block* const> blocks) {
  for (uint32_t number = 0; number < blocks.size(); ++number) {
    blocks[number]->order = number;
  }
  FlowAnalysis flow;
  std::vector<const Block*> successors;
  for (const Block* const block : blocks) {
    flow.add_vertex();
    successors.assign(block->successors.begin(), block->successors.end());
    std::ranges::sort(successors, {},
                      [](const Block* successor) { return std::pair(successor->weight, ~successor->order); });
    for (const Block* const successor : successors) {
      flow.add_edge(successor->order);
    }
  }
  return flow;
}

void number_dominator_tree(std::span<Block* const> blocks) {
  std::vector<uint32_t> sizes(blocks.size(), 1);
  for (const Block* const block : std::views::reverse(blocks.subspan(1))) {
    sizes[block->dominator->order] += sizes[block->order];
  }
  // While the children of a block are numbered, its `tree_end` is where the next one starts.
  for (Block* const block : blocks) {
    block->tree_start = block->dominator == nullptr ? 0 : block->dominator->tree_end;
    block->tree_end = block->tree_start + 1;
    if (block->dominator != nullptr) {
      block->dominator->tree_end += sizes[block->order];
    }
  }
}

float inflow(const Block* block, const Block* predecessor) {
  if (predecessor->successors.size() == 1) {
    return predecessor->frequency;
  }
  float total = 0;
  for (const Block* const successor : predecessor->successors) {
    total += successor->weight;
  }
  return predecessor->frequency * block->weight / total;
}

/// Gives the first block the frequency 1. `iterations` is known for each loop among the others, by its header's order.
void spread_frequency(std::span<Block* const> blocks, std::span<const float> iterations) {
  blocks.front()->frequency = 1;
  for (Block* const block : blocks.subspan(1)) {
    float sum = 0;
    for (const Block* const predecessor : block->predecessors) {
      sum += predecessor->order < block->order ? inflow(block, predecessor) : 0;
    }
    block->frequency = sum * iterations[block->order];
  }
}

}  // namespace

void Graph::remove_block(Block* block) {
  for (Block* const successor : block->successors) {
    remove_predecessor(successor, successor->index_of(block));
  }
  block->successors.clear();
  for (const List<Node*>* const nodes : {&block->phis, &block->nodes}) {
    for (Node* const node : *nodes) {
      if (!node->is_dead()) {
        remove(node);
      }
    }
  }
  if (block->end != nullptr) {
    remove(block->end);
  }
}

void Graph::analyze() {
  FlowAnalysis flow = describe_flow(blocks_);
  if (!flow.analyze(0)) {
    throw Bailout{"a loop with several entries"};
  }
  const std::vector<Block*> numbered(blocks_.begin(), blocks_.end());
  for (Block* const block : numbered) {
    if (!flow.is_reachable(block->order)) {
      remove_block(block);
    }
  }

  blocks_.clear();
  loops_.clear();
  for (const uint32_t number : flow.order()) {
    const auto loop_of = [&](uint32_t header) {
      return header == FlowAnalysis::kNone ? nullptr : numbered[header]->loop;
    };
    Block* const block = numbered[number];
    block->order = static_cast<uint32_t>(blocks_.size());
    block->dominator = blocks_.empty() ? nullptr : numbered[flow.dominator(number)];
    if (flow.header(number) == number) {
      block->loop = new (memory_.allocate(sizeof(Loop))) Loop{block, loop_of(flow.outer_header(number)), 0};
      loops_.push_back(block->loop);
    } else {
      block->loop = loop_of(flow.header(number));
    }
    for (Loop* loop = block->loop; loop != nullptr; loop = loop->parent) {
      loop->end = block->order + 1;
    }
    blocks_.push_back(block);
  }
  std::ranges::reverse(loops_);
  number_dominator_tree(blocks_);
  estimate_frequencies();
}

void Graph::estimate_frequencies() {
  std::vector<float> iterations(blocks_.size(), 1);
  for (const Loop* const loop : loops_) {
    const Block* const header = loop->header;
    spread_frequency(blocks_of(*loop), iterations);
    float repeats = 0;
    for (const Block* const latch : std::span(header->predecessors).subspan(1)) {
      repeats += latch->frequency;
    }
    iterations[header->order] = 1 / std::max(1 - repeats, 1 / kMostIterations);
  }
  spread_frequency(blocks_, iterations);
}

}  // namespace landfall::optimizer
