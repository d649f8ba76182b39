// An object is local if it is only read, written and locked at fixed places, and listed in checkpoints. Its fields then
// become values, with phis where paths meet, and each checkpoint gets all that it takes to make the object after all.

#include <iterator>
#include <ranges>
#include <vector>

#include "share/compiler/optimizer/passes/memory_effects.hpp"
#include "share/compiler/optimizer/passes/passes.hpp"
#include "share/objects/class.hpp"

namespace landfall::optimizer {
namespace {

constexpr int64_t kLongestLocalArray = 32;
/// Bounds the work, which is the product of the objects, their fields and the blocks.
constexpr size_t kMostFields = 48;

bool is_lock(const Node* node) {
  return node->kind == Kind::MonitorEnter || node->kind == Kind::MonitorExit;
}

class LocalObject {
 public:
  LocalObject(ValueNumbering& numbering, Node* allocation)
      : numbering_(numbering), graph_(numbering.graph()), allocation_(allocation) {}

  /// Finds its fields on the way.
  bool is_local() {
    const Class* const klass = allocation_->known_class();
    if (allocation_->kind == Kind::NewArray) {
      const Range length = allocation_->input(0)->range;
      if (!length.is_constant() || !Range{0, kLongestLocalArray}.contains(length)) {
        return false;
      }
    } else if (klass->kind != ClassKind::Instance || klass->has_finalizer) {
      return false;
    }
    return std::ranges::all_of(allocation_->users, [this](const Node* user) { return accepts(user); });
  }

  void take_apart() {
    stand_in_ = graph_.pinned(Kind::Virtual, Type::Reference);
    stand_in_->pointer = allocation_->pointer;
    stand_in_->value = allocation_->kind == Kind::NewArray ? allocation_->input(0)->value : 0;
    values_.resize(graph_.blocks().size());
    for (Block* const block : graph_.blocks().subspan(allocation_->block->order)) {
      if (allocation_->block->dominates(block)) {
        enter(block);
        visit_nodes(block);
      }
    }
    close_loops();
    numbering_.replace(allocation_, stand_in_);
    if (std::ranges::any_of(counts_at_exits_, [](Node* count) { return count->current()->range.low < 1; })) {
      throw Bailout{"an object is unlocked that may not be locked"};
    }
  }

 private:
  struct Field {
    uint32_t offset;
    ValueType type;
  };

  struct LoopPhi {
    Node* phi;
    size_t field;
  };

  static uint32_t offset_of(const Node* user) {
    if (is_lock(user)) {
      return Place::kLockCount;
    }
    return static_cast<uint32_t>(user->value +
                                 (user->index() != nullptr ? user->index()->value << user->access.scale : 0));
  }

  size_t field_of(const Node* user) const {
    return static_cast<size_t>(std::ranges::find(fields_, offset_of(user), &Field::offset) - fields_.begin());
  }

  bool is_fixed_access(const Node* user) const {
    if ((user->kind != Kind::Load && user->kind != Kind::Store) || user->access.target == Access::Target::Anything ||
        (user->kind == Kind::Store && user->inputs.back() == allocation_)) {
      return false;
    }
    const Node* const index = user->index();
    if (allocation_->kind == Kind::New) {
      return index == nullptr;
    }
    return index != nullptr && index->is_constant() && index->value >= 0 &&
           index->value < allocation_->input(0)->value &&
           size_of(user->access.type) == size_of(allocation_->known_class()->element_type);
  }

  bool accepts(const Node* user) {
    if (user->kind == Kind::Checkpoint) {
      return true;
    }
    if (!is_lock(user) && !is_fixed_access(user)) {
      return false;
    }
    const ValueType type = is_lock(user) ? ValueType::I32 : user->access.type;
    if (field_of(user) == fields_.size()) {
      fields_.push_back({offset_of(user), type});
    }
    return fields_.size() <= kMostFields && type_of_value(fields_[field_of(user)].type) == type_of_value(type);
  }

  void enter(Block* block) {
    std::vector<Node*>& values = values_[block->order];
    for (size_t field = 0; field < fields_.size(); ++field) {
      const Type type = type_of_value(fields_[field].type);
      values.push_back(block == allocation_->block ? graph_.constant(type, 0) : merged(block, field, type));
    }
  }

  Node* merged(Block* block, size_t field, Type type) {
    const auto value_from = [&](const Block* predecessor) { return values_[predecessor->order][field]; };
    Node* const first = value_from(block->predecessors[0]);
    if (block->is_loop_header()) {
      return loop_phis_.emplace_back(LoopPhi{graph_.phi(block, type), field}).phi;
    }
    if (std::ranges::all_of(block->predecessors, [&](const Block* other) { return value_from(other) == first; })) {
      return first;
    }
    Node* const phi = graph_.phi(block, type);
    for (const Block* const predecessor : block->predecessors) {
      graph_.add_input(phi, value_from(predecessor)->current());
    }
    return phi;
  }

  void close_loops() {
    for (const auto [phi, field] : loop_phis_) {
      for (const Block* const predecessor : phi->block->predecessors) {
        graph_.add_input(phi, values_[predecessor->order][field]->current());
      }
    }
  }

  // Value numbering may run meanwhile: it leaves alone a phi that has no inputs yet.
  void visit_nodes(const Block* block) {
    std::vector<Node*>& values = values_[block->order];
    for (Node* const node : block->nodes) {
      if (std::ranges::find(node->inputs, allocation_) == node->inputs.end()) {
        continue;
      }
      if (node->kind == Kind::Checkpoint) {
        describe_in(node, values);
        continue;
      }
      Node*& value = values[field_of(node)];
      if (node->kind == Kind::Load) {
        graph_.replace(node, as_loaded(numbering_, node->access.type, value));
        continue;
      }
      if (node->kind == Kind::MonitorExit) {
        counts_at_exits_.push_back(value);
      }
      Node* const step = graph_.constant(Type::Int, node->kind == Kind::MonitorEnter ? 1 : -1);
      value = is_lock(node) ? numbering_.make(Kind::Add, Type::Int, value, step) : node->inputs.back();
      graph_.remove(node);
    }
  }

  void describe_in(Node* checkpoint, std::span<Node* const> values) {
    for (size_t field = 0; field < fields_.size(); ++field) {
      Node* const value = values[field]->current();
      if (!value->is_constant() || value->value != 0) {
        graph_.add_input(checkpoint, value);
        checkpoint->places().push_back({stand_in_, fields_[field].offset, fields_[field].type});
      }
    }
  }

  ValueNumbering& numbering_;
  Graph& graph_;
  Node* const allocation_;
  Node* stand_in_ = nullptr;
  std::vector<Field> fields_;
  /// By block and field, at the block's end.
  std::vector<std::vector<Node*>> values_;
  std::vector<LoopPhi> loop_phis_;
  std::vector<Node*> counts_at_exits_;
};

}  // namespace

bool replace_scalars(ValueNumbering& numbering) {
  std::vector<Node*> allocations;
  for (const Block* const block : numbering.graph().blocks()) {
    std::ranges::copy_if(block->nodes, std::back_inserter(allocations),
                         [](const Node* node) { return node->is_allocation(); });
  }
  bool has_found = false;
  // An object is mostly made after those that it holds, and frees them when it goes.
  for (Node* const allocation : std::views::reverse(allocations)) {
    if (LocalObject object(numbering, allocation); object.is_local()) {
      object.take_apart();
      has_found = true;
    }
  }
  return has_found;
}

}  // namespace landfall::optimizer
