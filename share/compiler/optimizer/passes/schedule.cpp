// Global code motion. A floating node may stand anywhere on the dominator path from its latest input down to the block
// that dominates all its uses. It goes to the last of those blocks that runs least often, which takes it out of loops
// and into the branches that need it.

#include <utility>
#include <vector>

#include "share/compiler/optimizer/passes/passes.hpp"

namespace landfall::optimizer {
namespace {

/// Moving up lengthens a value's life, and must save this much.
constexpr float kWorthwhileShare = 0.8F;

Block* common_dominator(Block* one, const Block* other) {
  while (!one->dominates(other)) {
    one = one->dominator;
  }
  return one;
}

bool needs_place(const Node* node) {
  return node->is_floating() && !node->is_leaf() && !node->is_condition();
}

class Scheduler {
 public:
  explicit Scheduler(Graph& graph) : graph_(graph), states_(graph.nodes().size()), floating_(graph.blocks().size()) {}

  void run() {
    for (Node* const node : graph_.nodes()) {
      if (needs_place(node)) {
        floating_[choose_block(node)->order].push_back(node);
      }
    }
    for (Block* const block : graph_.blocks()) {
      order_nodes(block);
    }
  }

 private:
  struct State {
    Block* earliest = nullptr;
    /// The place, from 1, of the last pinned node in its block that it depends on.
    uint32_t anchor = 0;
    bool has_anchor = false;
    bool is_placed = false;
  };

  Block* earliest_block(const Node* node) {
    if (!node->is_floating()) {
      return node->block;
    }
    if (states_[node->id].earliest == nullptr) {
      Block* earliest = graph_.blocks().front();
      for (const Node* const input : node->inputs) {
        earliest = std::ranges::max(earliest, earliest_block(input), {}, &Block::order);
      }
      states_[node->id].earliest = earliest;
    }
    return states_[node->id].earliest;
  }

  /// A condition is computed by each of its users.
  void gather_uses(const Node* node, Block*& latest) {
    const auto add = [&](Block* block) { latest = latest == nullptr ? block : common_dominator(latest, block); };
    for (Node* const user : node->users) {
      if (user->is_condition()) {
        gather_uses(user, latest);
      } else if (user->kind != Kind::Phi) {
        add(choose_block(user));
      }
      for (size_t index = 0; user->kind == Kind::Phi && index < user->inputs.size(); ++index) {
        if (user->input(index) == node) {
          add(user->block->predecessors[index]);
        }
      }
    }
  }

  Block* choose_block(Node* node) {
    if (node->block != nullptr) {
      return node->block;
    }
    Block* best = nullptr;
    gather_uses(node, best);
    const Block* const earliest = earliest_block(node);
    for (Block* block = best; block != earliest;) {
      block = block->dominator;
      best = block->frequency < kWorthwhileShare * best->frequency ? block : best;
    }
    return node->block = best;
  }

  uint32_t anchor_of(const Node* node, const Block* block) {
    State& state = states_[node->id];
    if (node->block != block) {
      return 0;
    }
    if (node->is_floating() && !std::exchange(state.has_anchor, true)) {
      for (const Node* const input : node->inputs) {
        state.anchor = std::max(state.anchor, anchor_of(input, block));
      }
    }
    return state.anchor;
  }

  void place_inputs(const Node* node, Block* block) {
    for (Node* const input : node->inputs) {
      if (input->is_condition()) {
        place_inputs(input, block);
      } else if (input->is_floating() && input->block == block) {
        place(input, block);
      }
    }
  }

  void place(Node* node, Block* block) {
    if (!std::exchange(states_[node->id].is_placed, true)) {
      place_inputs(node, block);
      block->nodes.push_back(node);
    }
  }

  /// What uses a load follows it at once, so that loaded values do not pile up. The rest waits until it is needed.
  void order_nodes(Block* block) {
    const std::vector<Node*> pinned(block->nodes.begin(), block->nodes.end());
    std::vector<Node*>& floating = floating_[block->order];
    for (uint32_t index = 0; index < pinned.size(); ++index) {
      states_[pinned[index]->id].anchor = index + 1;
    }
    std::ranges::sort(floating, {}, [&](const Node* node) { return std::pair(anchor_of(node, block), node->id); });
    block->nodes.clear();
    auto next = floating.begin();
    for (Node* const node : pinned) {
      place(node, block);
      for (; next != floating.end() && states_[(*next)->id].anchor <= states_[node->id].anchor; ++next) {
        if (node->kind == Kind::Load && states_[(*next)->id].anchor != 0) {
          place(*next, block);
        }
      }
    }
    for (Node* const node : floating) {
      place(node, block);
    }
  }

  Graph& graph_;
  /// By id, and by block.
  std::vector<State> states_;
  std::vector<std::vector<Node*>> floating_;
};

}  // namespace

void schedule(Graph& graph) {
  Scheduler(graph).run();
}

}  // namespace landfall::optimizer
