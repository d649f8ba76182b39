#include <utility>

#include "share/compiler/optimizer/passes/passes.hpp"

namespace landfall::optimizer {
namespace {

/// `kept` may be null.
void cut_successors(Graph& graph, Block* block, Block* kept) {
  for (Block* const successor : block->successors) {
    if (successor != kept) {
      graph.remove_predecessor(successor, successor->index_of(block));
    }
  }
  block->successors.assign(kept != nullptr ? 1 : 0, kept);
}

/// Returns whether one always fails, which ends the block.
bool fold_guards(Graph& graph, Block* block) {
  for (size_t index = 0; index < block->nodes.size(); ++index) {
    Node* const guard = block->nodes[index];
    if (guard->kind != Kind::Guard || !guard->input(0)->is_constant()) {
      continue;
    }
    if ((guard->input(0)->value != 0) == guard->expected) {
      graph.remove(guard);
      continue;
    }
    for (Node* const later : std::span(block->nodes).subspan(index + 1)) {
      graph.remove(later);
    }
    block->nodes.resize(index);
    guard->kind = Kind::Exit;
    graph.remove_input(guard, 0);
    graph.set_end(block, guard);
    cut_successors(graph, block, nullptr);
    return true;
  }
  return false;
}

bool fold_end(Graph& graph, Block* block) {
  const Node* const end = block->end;
  if ((end->kind != Kind::Branch && end->kind != Kind::Switch) || !end->input(0)->is_constant()) {
    return false;
  }
  const int64_t key = end->input(0)->value;
  size_t taken = key != 0 ? 0 : 1;
  if (end->kind == Kind::Switch) {
    const auto& cases = *end->as<List<SwitchCase>>();
    const auto found = std::ranges::find(cases, key, &SwitchCase::key);
    taken = found != cases.end() ? found->successor : 0;
  }
  cut_successors(graph, block, block->successors[taken]);
  graph.set_end(block, graph.pinned(Kind::Goto, Type::None));
  return true;
}

/// The successor's phis have had one input, and so are gone.
bool absorb_successors(Graph& graph, Block* block) {
  bool has_grown = false;
  while (block->end != nullptr && block->end->kind == Kind::Goto && block->successors[0]->predecessors.size() == 1) {
    Block* const next = block->successors[0];
    for (Node* const node : next->nodes) {
      graph.append(block, node);
    }
    graph.set_end(block, std::exchange(next->end, nullptr));
    block->successors = next->successors;
    for (Block* const successor : next->successors) {
      std::ranges::replace(successor->predecessors, next, block);
    }
    next->nodes.clear();
    next->successors.clear();
    has_grown = true;
  }
  return has_grown;
}

}  // namespace

void simplify_control(ValueNumbering& numbering) {
  Graph& graph = numbering.graph();
  numbering.run();
  for (bool has_folded = true; std::exchange(has_folded, false);) {
    for (Block* const block : graph.blocks()) {
      has_folded = fold_guards(graph, block) || fold_end(graph, block) || has_folded;
    }
    if (has_folded) {
      // In a loop that nothing enters any more, a value would be defined by itself.
      graph.analyze();
      numbering.run();
    }
  }
  bool has_joined = false;
  for (Block* const block : graph.blocks()) {
    has_joined = absorb_successors(graph, block) || has_joined;
  }
  if (has_joined) {
    graph.analyze();
  }
  graph.sweep();
}

}  // namespace landfall::optimizer
