#include "share/compiler/optimizer/passes/memory_effects.hpp"

namespace landfall::optimizer {

AliasSet alias_of(const Node* access) {
  // An element's bit is its size, or zero for a reference. Fields take a prime number of the others.
  constexpr int64_t kFirstFieldBit = 11;
  constexpr int64_t kFieldBits = 53;
  if (access->access.target == Access::Target::Element) {
    return AliasSet{1} << (access->access.is_reference() ? 0 : size_of(access->access.type));
  }
  return AliasSet{1} << (kFirstFieldBit + access->value % kFieldBits);
}

AliasSet changed_by(const Node* node) {
  if (node->orders_memory()) {
    return ~AliasSet{0};
  }
  return node->kind == Kind::Store ? alias_of(node) : 0;
}

AliasSet changed_by(const Graph& graph, const Loop& loop) {
  AliasSet changed = 0;
  for (const Block* const block : graph.blocks_of(loop)) {
    for (const Node* const node : block->nodes) {
      changed |= changed_by(node);
    }
  }
  return changed;
}

Node* as_loaded(ValueNumbering& numbering, ValueType type, Node* stored) {
  switch (type) {
    case ValueType::I8:
      return numbering.make(Kind::ToByte, Type::None, stored);
    case ValueType::U8:
      return numbering.make(Kind::And, Type::Int, stored, numbering.graph().constant(Type::Int, UINT8_MAX));
    case ValueType::I16:
      return numbering.make(Kind::ToShort, Type::None, stored);
    case ValueType::U16:
      return numbering.make(Kind::ToChar, Type::None, stored);
    default:
      return stored->current();
  }
}

}  // namespace landfall::optimizer
