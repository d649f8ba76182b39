#pragma once

#include <cstdint>

#include "share/compiler/optimizer/graph/range.hpp"

namespace landfall::optimizer {

constexpr bool is_numeric(Kind kind) {
  return kind >= Kind::Add && kind <= Kind::NoBit;
}

/// What a numeric node gives for inputs with these bits, by the zero engine's own arithmetic. Those of 32 bits are
/// sign-extended, in the result too.
int64_t evaluate(Kind kind, Type domain, int64_t first, int64_t second);

/// What it can give for inputs in these ranges. A node with one input ignores the second.
Range evaluate(Kind kind, Type domain, Range first, Range second);

}  // namespace landfall::optimizer
