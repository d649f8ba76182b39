#pragma once

#include <string>
#include <string_view>

#include "share/compiler/optimizer/graph/graph.hpp"

namespace landfall::optimizer {

/// A line for each node, with a floating one before its first use. Values are numbered as they come, so that graphs of
/// one shape have one text. The graph has been analyzed.
///
///     b0:
///       v0 = Parameter.int [0]
///       v1 = Add.int v0, 1
///       v2 = Less.int v1, 10
///       Branch v2 -> b1, b2
std::string to_text(const Graph& graph);

/// The same lines, as a box for each block.
std::string to_graphviz(const Graph& graph, std::string_view title);

/// One node, with its ids, for an error or a listing.
std::string describe(const Node& node);

}  // namespace landfall::optimizer
