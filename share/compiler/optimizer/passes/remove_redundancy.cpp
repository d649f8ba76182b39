#include <vector>

#include "share/compiler/optimizer/passes/memory_effects.hpp"
#include "share/compiler/optimizer/passes/passes.hpp"
#include "share/compiler/optimizer/passes/path_facts.hpp"
#include "share/compiler/optimizer/values/type_tests.hpp"

namespace landfall::optimizer {
namespace {

/// Older values are seldom still in a register, and are as cheap to load again.
constexpr size_t kMostRemembered = 32;

/// The loads and stores whose value their place still holds.
using Memory = std::vector<Node*>;

bool have_same_place(const Node* one, const Node* other) {
  return one->input(0) == other->input(0) && one->value == other->value && one->index() == other->index() &&
         one->access.target == other->access.target && size_of(one->access.type) == size_of(other->access.type) &&
         one->access.is_reference() == other->access.is_reference();
}

bool may_overlap(const Node* store, const Node* other) {
  if (alias_of(store) != alias_of(other) || store->value != other->value ||
      are_distinct(store->input(0), other->input(0))) {
    return false;
  }
  const Node* const index = store->index();
  return index == nullptr ||
         (index->range.low <= other->index()->range.high && other->index()->range.low <= index->range.high);
}

/// The object that a type test may have to find null.
const Node* tested_object(const Node* condition) {
  return condition->kind == Kind::HoldsByte ? condition->input(0) : condition->inputs.back();
}

class RedundancyRemover {
 public:
  explicit RedundancyRemover(ValueNumbering& numbering)
      : numbering_(numbering), graph_(numbering.graph()), memories_(graph_.blocks().size()) {}

  void run() {
    for (Block* const block : graph_.blocks()) {
      facts_.enter(block);
      learn_from_edge(block);
      Memory& memory = memories_[block->order];
      merge_memories(block, memory);
      for (Node* const node : block->nodes) {
        visit(node, memory);
      }
      if (block->end->kind == Kind::Branch) {
        decide(block->end);
      }
    }
    numbering_.run();
  }

 private:
  void learn_from_edge(const Block* block) {
    if (block->predecessors.size() == 1 && block->dominator->end->kind == Kind::Branch) {
      facts_.learn(block->dominator->end->input(0), block->dominator->successors[0] == block);
    }
  }

  void merge_memories(const Block* block, Memory& memory) const {
    if (block->predecessors.empty()) {
      return;
    }
    memory = memories_[block->predecessors[0]->order];
    if (block->is_loop_header()) {
      const AliasSet changed = changed_by(graph_, *block->loop);
      std::erase_if(memory, [&](const Node* access) { return (alias_of(access) & changed) != 0; });
      return;
    }
    for (const Block* const predecessor : std::span(block->predecessors).subspan(1)) {
      std::erase_if(memory,
                    [&](const Node* access) { return std::ranges::count(memories_[predecessor->order], access) == 0; });
    }
  }

  /// Leaves a guard or a branch with a constant for simplify_control(), or else with what is known about null.
  void decide(Node* test) {
    const Node* const condition = test->input(0);
    if (condition->is_constant()) {
      return;
    }
    if (const std::optional<bool> outcome = facts_.decide(condition)) {
      graph_.set_input(test, 0, graph_.constant(Type::Int, *outcome ? 1 : 0));
    } else if (const Node* const object = tested_object(condition); object->type == Type::Reference) {
      test->is_non_null = !facts_.range_of(object).contains(0);
    }
  }

  void visit(Node* node, Memory& memory) {
    if (node->kind == Kind::Guard) {
      decide(node);
      facts_.learn(node->input(0), node->expected);
    } else if (node->kind == Kind::Length || node->kind == Kind::ClassOf) {
      visit_reading(node);
    } else if (node->orders_memory()) {
      memory.clear();
    } else if (node->kind == Kind::Store) {
      std::erase_if(memory, [&](const Node* access) { return may_overlap(node, access); });
      remember(node, memory);
    } else if (node->kind == Kind::Load && node->access.order == Access::Order::Plain) {
      visit_load(node, memory);
    }
  }

  void visit_reading(Node* node) {
    const Node* const object = node->input(0);
    if (node->kind == Kind::Length && object->kind == Kind::NewArray) {
      numbering_.replace(node, object->input(0));
    } else if (node->kind == Kind::Length && object->kind == Kind::Root) {
      numbering_.replace(node, graph_.constant(Type::Int, object->as<const KnownObject>()->length));
    } else if (Node* const earlier = facts_.find_or_add_reading(node)) {
      numbering_.replace(node, earlier);
    }
  }

  void visit_load(Node* load, Memory& memory) {
    const auto found = std::ranges::find_if(memory, [&](const Node* access) { return have_same_place(load, access); });
    if (found == memory.end()) {
      return remember(load, memory);
    }
    Node* const value = (*found)->kind == Kind::Store ? (*found)->inputs.back() : *found;
    numbering_.replace(load, as_loaded(numbering_, load->access.type, value));
  }

  static void remember(Node* access, Memory& memory) {
    if (memory.size() == kMostRemembered) {
      memory.erase(memory.begin());
    }
    memory.push_back(access);
  }

  ValueNumbering& numbering_;
  Graph& graph_;
  PathFacts facts_;
  /// At the end of each block, by its order.
  std::vector<Memory> memories_;
};

}  // namespace

void remove_redundancy(ValueNumbering& numbering) {
  RedundancyRemover(numbering).run();
}

}  // namespace landfall::optimizer
