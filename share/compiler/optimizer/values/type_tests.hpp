#pragma once

#include <optional>

#include "share/compiler/optimizer/graph/node.hpp"

namespace landfall::optimizer {

constexpr bool is_type_test(Kind kind) {
  return kind >= Kind::IsInstance && kind <= Kind::HoldsByte;
}

/// What is known of a reference.
struct TypeFact {
  Range range;
  /// If it is not null, it is an instance of this.
  const Class* klass = nullptr;
  bool is_exact = false;

  static TypeFact of(const Node* node) { return {node->range, node->known_class(), node->known_class() != nullptr}; }
};

/// Each allocation makes a new object, and different Roots are different objects.
bool are_distinct(const Node* one, const Node* other);

/// The outcome of a type test whose first input is as `fact` says, if that settles it.
std::optional<bool> decide_type_test(const Node& test, const TypeFact& fact);

}  // namespace landfall::optimizer
