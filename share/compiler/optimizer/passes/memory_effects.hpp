#pragma once

#include <cstdint>

#include "share/compiler/optimizer/values/value_numbering.hpp"

namespace landfall::optimizer {

/// Parts of the heap: array elements by their type, and fields by a hash of their offset.
using AliasSet = uint64_t;

/// The one part that a load or a store of a field or an element touches.
AliasSet alias_of(const Node* access);

/// What may have changed after a node, or during an iteration.
AliasSet changed_by(const Node* node);
AliasSet changed_by(const Graph& graph, const Loop& loop);

/// What a load of `type` gives after `stored` was stored there.
Node* as_loaded(ValueNumbering& numbering, ValueType type, Node* stored);

}  // namespace landfall::optimizer
