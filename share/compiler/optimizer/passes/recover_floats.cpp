#include <utility>
#include <vector>

#include "share/compiler/optimizer/passes/passes.hpp"

namespace landfall::optimizer {
namespace {

bool is_plain_access(const Node* node, Kind kind) {
  return node->kind == kind && node->access.order == Access::Order::Plain && size_of(node->access.type) >= 4;
}

ValueType float_access(Type type) {
  return width_of(type) == 32 ? ValueType::F32 : ValueType::F64;
}

/// Whether the input only goes to memory, where its type makes no difference.
bool takes_bits(const Node* user, size_t input) {
  return user->kind == Kind::Checkpoint || user->kind == Kind::Return || (user->is_call() && input > 0) ||
         (is_plain_access(user, Kind::Store) && input + 1 == user->inputs.size());
}

bool is_float_in_disguise(const Node* node) {
  if (!is_integer(node->type) ||
      (node->kind != Kind::Phi && node->kind != Kind::Parameter && !is_plain_access(node, Kind::Load))) {
    return false;
  }
  const auto is_converted = [](const Node* other) {
    return other->kind == Kind::FromBits || other->kind == Kind::ToBits;
  };
  const auto is_arithmetic = [](const Node* user) { return user->is_floating() && user->kind != Kind::FromBits; };
  const bool meets_floats = std::ranges::count(node->users, Kind::FromBits, &Node::kind) != 0 ||
                            (node->kind == Kind::Phi && std::ranges::any_of(node->inputs, is_converted));
  return meets_floats && std::ranges::none_of(node->users, is_arithmetic);
}

void retype(Graph& graph, Node* node) {
  const std::vector<Node*> users(node->users.begin(), node->users.end());
  node->type = float_like(node->type);
  node->range = Range::of(node->type);
  Node* const bits = graph.floating(Kind::ToBits, node->type, node);
  for (Node* const user : users) {
    graph.set_input(user, static_cast<size_t>(std::ranges::find(user->inputs, node) - user->inputs.begin()), bits);
  }
  if (node->kind == Kind::Load) {
    node->access.type = float_access(node->type);
  }
  for (size_t index = 0; node->kind == Kind::Phi && index < node->inputs.size(); ++index) {
    graph.set_input(node, index, graph.floating(Kind::FromBits, node->type, node->input(index)));
  }
}

}  // namespace

void recover_floats(ValueNumbering& numbering) {
  Graph& graph = numbering.graph();
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (size_t id = 0; id < graph.nodes().size(); ++id) {
      if (Node* const node = graph.nodes()[id]; is_float_in_disguise(node)) {
        retype(graph, node);
        numbering.run();
        has_changed = true;
      }
    }
  }
  for (Node* const user : graph.nodes()) {
    for (size_t index = 0; index < user->inputs.size(); ++index) {
      if (const Node* const bits = user->input(index); bits->kind == Kind::ToBits && takes_bits(user, index)) {
        user->access.type = user->kind == Kind::Store ? float_access(bits->type) : user->access.type;
        graph.set_input(user, index, bits->input(0));
      }
    }
  }
  graph.sweep();
}

}  // namespace landfall::optimizer
