#include "share/compiler/optimizer/graph/graph.hpp"

#include <cassert>
#include <functional>
#include <utility>

namespace landfall::optimizer {
namespace {

bool lists_users(const Node* node) {
  return node->kind != Kind::Constant && node->kind != Kind::Root;
}

void add_user(Node* node, Node* user) {
  if (lists_users(node)) {
    node->users.push_back(user);
  }
}

/// The newest uses are the likeliest to go.
void remove_user(Node* node, const Node* user) {
  const auto found = std::find(node->users.rbegin(), node->users.rend(), user);
  if (found != node->users.rend()) {
    *found = node->users.back();
    node->users.pop_back();
  }
}

}  // namespace

Node* Graph::create(Kind kind, Type type) {
  if (nodes_.size() >= node_limit_) {
    throw Bailout{"too many nodes"};
  }
  Node* const node = new (memory_.allocate(sizeof(Node), alignof(Node))) Node(&memory_);
  node->kind = kind;
  node->type = type;
  node->range = Range::of(type);
  node->id = static_cast<uint32_t>(nodes_.size());
  nodes_.push_back(node);
  return node;
}

Node* Graph::constant(Type type, int64_t bits) {
  bits = width_of(type) == 32 ? static_cast<int32_t>(bits) : bits;
  Node*& node = constants_[static_cast<size_t>(type)][bits];
  if (node == nullptr) {
    node = create(Kind::Constant, type);
    node->value = bits;
    node->range = Range::exactly(bits);
  }
  return node;
}

Node* Graph::root(const KnownObject* object) {
  Node*& node = roots_[object];
  if (node == nullptr) {
    node = create(Kind::Root, Type::Reference);
    node->pointer = object;
    node->range = Range::non_null();
  }
  return node;
}

Node* Graph::floating(Kind kind, Type domain, Node* first, Node* second) {
  const KindInfo& info = info_of(kind);
  assert(info.input_count() == (second == nullptr ? 1 : 2));
  Node* const node = create(kind, info.result_type(domain));
  node->domain = info.has_domain() ? domain : Type::None;
  node->inputs.reserve(info.input_count());
  add_input(node, first);
  if (second != nullptr) {
    add_input(node, second);
  }
  return node;
}

Node* Graph::phi(Block* block, Type type) {
  Node* const node = create(Kind::Phi, type);
  node->block = block;
  block->phis.push_back(node);
  return node;
}

Node* Graph::pinned(Kind kind, Type type, std::initializer_list<Node*> inputs) {
  Node* const node = create(kind, type);
  node->inputs.reserve(inputs.size());
  for (Node* const input : inputs) {
    add_input(node, input);
  }
  return node;
}

Node* Graph::length_of(Node* array) {
  Node* const length = pinned(Kind::Length, Type::Int, {array});
  length->range = {0, INT32_MAX};
  return length;
}

void Graph::append(Block* block, Node* node) {
  node->block = block;
  block->nodes.push_back(node);
}

void Graph::note_change(Node* node) {
  node->has_changed = true;
  enqueue(node);
  // The one pinned node that value numbering looks through: a store check asks which array an element came from.
  if (node->kind == Kind::Load) {
    for (Node* const user : node->users) {
      enqueue(user);
    }
  }
}

void Graph::enqueue(Node* node) {
  if (!node->is_queued && (node->is_floating() || node->kind == Kind::Phi)) {
    node->is_queued = true;
    worklist_.push_back(node);
  }
}

Node* Graph::dequeue() {
  if (first_queued_ == worklist_.size()) {
    worklist_.clear();
    first_queued_ = 0;
    return nullptr;
  }
  Node* const node = worklist_[first_queued_++];
  node->is_queued = false;
  return node;
}

void Graph::add_input(Node* node, Node* input) {
  node->inputs.push_back(input);
  add_user(input, node);
  note_change(node);
}

void Graph::set_input(Node* node, size_t index, Node* input) {
  remove_user(node->inputs[index], node);
  node->inputs[index] = input;
  add_user(input, node);
  note_change(node);
}

void Graph::remove_input(Node* node, size_t index) {
  remove_user(node->inputs[index], node);
  node->inputs.erase(node->inputs.begin() + static_cast<ptrdiff_t>(index));
  note_change(node);
}

void Graph::drop_inputs(Node* node) {
  for (Node* const input : node->inputs) {
    remove_user(input, node);
  }
  node->inputs.clear();
}

void Graph::replace(Node* node, Node* other) {
  assert(node != other && !other->is_dead() && lists_users(node));
  remove(node);
  node->pointer = other;
  for (Node* const user : node->users) {
    *std::ranges::find(user->inputs, node) = other;
    add_user(other, user);
    note_change(user);
  }
  node->users.clear();
}

void Graph::remove(Node* node) {
  drop_inputs(node);
  node->kind = Kind::Dead;
  node->pointer = nullptr;
  node->access = {};
}

void Graph::sweep() {
  std::vector<uint8_t> is_needed(nodes_.size());
  std::vector<Node*> pending;
  const auto need = [&](Node* node) {
    if (std::exchange(is_needed[node->id], 1) == 0) {
      pending.push_back(node);
    }
  };
  for (const Block* const block : blocks_) {
    for (Node* const node : block->nodes) {
      if (node->has_effect()) {
        need(node);
      }
    }
    need(block->end);
  }
  while (!pending.empty()) {
    const Node* const node = pending.back();
    pending.pop_back();
    std::ranges::for_each(node->inputs, need);
  }
  // Users first, so that each long list is gone over once.
  for (Node* const node : nodes_) {
    std::erase_if(node->users, [&](const Node* user) { return is_needed[user->id] == 0; });
    if (is_needed[node->id] == 0 && !node->is_leaf() && !node->is_dead()) {
      node->inputs.clear();
      remove(node);
    }
  }
  for (Block* const block : blocks_) {
    std::erase_if(block->phis, std::mem_fn(&Node::is_dead));
    std::erase_if(block->nodes, std::mem_fn(&Node::is_dead));
  }
}

Block* Graph::new_block() {
  return blocks_.emplace_back(new (memory_.allocate(sizeof(Block), alignof(Block))) Block(&memory_));
}

void Graph::set_end(Block* block, Node* end) {
  if (block->end != nullptr) {
    remove(block->end);
  }
  block->end = end;
  end->block = block;
}

void Graph::link(Block* from, Block* to) {
  from->successors.push_back(to);
  to->predecessors.push_back(from);
}

void Graph::remove_predecessor(Block* to, size_t index) {
  to->predecessors.erase(to->predecessors.begin() + static_cast<ptrdiff_t>(index));
  for (Node* const phi : to->phis) {
    if (!phi->is_dead()) {
      remove_input(phi, index);
    }
  }
}

}  // namespace landfall::optimizer
