#pragma once

#include <cstdint>
#include <vector>

#include "share/code/code.hpp"

namespace landfall {

/// A local variable of the bytecode that has a value.
struct LocalVariable {
  enum class Kind : uint8_t { Unusable, Single, Wide, Reference };

  uint16_t index;
  Register reg;
  Kind kind;
};

/// The locals of the code's own method that hold one kind of value on every path to `pc`, whether or not it will be
/// read again. A reference among them may be stale unless the reference map has it.
///
/// None is found in a method with subroutines, in one whose stores the translator may leave out, or in a vast one.
std::vector<LocalVariable> find_local_variables(const Code& code, const Instruction* pc);

}  // namespace landfall
