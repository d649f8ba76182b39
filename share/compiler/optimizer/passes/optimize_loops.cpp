#include "share/compiler/optimizer/passes/loop_entry.hpp"
#include "share/compiler/optimizer/passes/memory_effects.hpp"
#include "share/compiler/optimizer/passes/passes.hpp"
#include "share/compiler/optimizer/values/type_tests.hpp"
#include "share/port/atomic_access.hpp"

namespace landfall::optimizer {
namespace {

/// What runs in fewer of the iterations than this stays in the loop.
constexpr float kLeastShareOfIterations = 0.3F;

class Hoister {
 public:
  Hoister(ValueNumbering& numbering, LoopEntry& entry)
      : numbering_(numbering), graph_(numbering.graph()), entry_(entry), changed_(changed_by(graph_, entry.loop())) {}

  void run() {
    const Loop& loop = entry_.loop();
    for (Block* const block : graph_.blocks_of(loop)) {
      const bool is_busy = block->loop == &loop && block->frequency >= kLeastShareOfIterations * loop.header->frequency;
      for (Node* const node : block->nodes) {
        if (!is_busy || !try_to_hoist(node)) {
          note_staying(node);
        }
      }
      note_staying(block->end);
      std::erase_if(block->nodes, [&](const Node* node) { return node->block != block; });
    }
  }

 private:
  /// A load may count on a type test before it, and cannot pass that.
  void note_staying(const Node* node) {
    if ((node->kind == Kind::Guard || node->kind == Kind::Branch) && is_type_test(node->input(0)->kind)) {
      tested_objects_.push_back(node->input(0)->inputs.back());
    }
  }

  bool is_movable_reading(const Node* node) const {
    const bool is_unchanged = node->kind == Kind::Load
                                  ? node->access.order == Access::Order::Plain && (alias_of(node) & changed_) == 0
                                  : node->kind == Kind::Length || node->kind == Kind::ClassOf;
    return is_unchanged && std::ranges::count(tested_objects_, node->input(0)) == 0;
  }

  bool try_to_hoist(Node* node) {
    if ((node->kind != Kind::Guard && !is_movable_reading(node)) ||
        !std::ranges::all_of(node->operands(), [this](const Node* input) { return entry_.is_invariant(input); })) {
      return false;
    }
    if (node->kind == Kind::Guard) {
      entry_.add_guard(node->input(0), node->expected);
      graph_.remove(node);
      return true;
    }
    // Its own checks may have been removed for what is only known inside the loop. Those that are not needed go again.
    Node* const object = node->input(0);
    entry_.add_guard(numbering_.make(Kind::Equal, Type::Reference, object, graph_.constant(Type::Reference, 0)), false);
    if (node->index() != nullptr) {
      Node* const length = graph_.length_of(object);
      entry_.hoist(length);
      entry_.add_guard(numbering_.make(Kind::Below, Type::Int, node->index(), length), true);
    }
    entry_.hoist(node);
    return true;
  }

  ValueNumbering& numbering_;
  Graph& graph_;
  LoopEntry& entry_;
  const AliasSet changed_;
  std::vector<const Node*> tested_objects_;
};

}  // namespace

LoopEntry::LoopEntry(ValueNumbering& numbering, const Loop& loop)
    : graph_(numbering.graph()), loop_(loop), block_(loop.header->predecessors[0]) {}

bool LoopEntry::may_speculate() const {
  const auto* const blame = block_->end->as<const uint32_t>();
  return blame != nullptr && AtomicAccess::load(blame) == 0;
}

// A floating node is asked about only after the pinned nodes that it depends on have had their chance to move.
bool LoopEntry::is_invariant(const Node* node) {
  if (!node->is_floating()) {
    return !loop_.contains(node->block);
  }
  variances_.resize(graph_.nodes().size());
  if (variances_[node->id] == Variance::Unknown) {
    const bool is_same = std::ranges::all_of(node->inputs, [this](const Node* input) { return is_invariant(input); });
    variances_[node->id] = is_same ? Variance::Invariant : Variance::Variant;
  }
  return variances_[node->id] == Variance::Invariant;
}

bool LoopEntry::runs_in_every_iteration(const Block* block) const {
  return std::ranges::all_of(std::span(loop_.header->predecessors).subspan(1),
                             [&](const Block* latch) { return block->dominates(latch); });
}

void LoopEntry::hoist(Node* node) {
  graph_.append(block_, node);
}

void LoopEntry::add_guard(Node* condition, bool expected) {
  Node* const guard = graph_.pinned(Kind::Guard, Type::None, {condition, block_->end->checkpoint()});
  guard->expected = expected;
  guard->reason = Reason::Speculation;
  guard->pointer = block_->end->pointer;
  guard->pc = block_->end->pc;
  hoist(guard);
}

void optimize_loops(ValueNumbering& numbering) {
  for (const Loop* const loop : numbering.graph().loops()) {
    LoopEntry entry(numbering, *loop);
    if (entry.may_speculate()) {
      Hoister(numbering, entry).run();
    }
    remove_range_checks(numbering, entry);
  }
}

}  // namespace landfall::optimizer
