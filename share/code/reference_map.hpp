#pragma once

#include <cstdint>
#include <vector>

#include "share/code/code.hpp"

namespace landfall {

/// The registers that hold live references while a frame is at one place, followed in memory by their numbers.
struct alignas(8) ReferenceMap {
  Narrow<const ReferenceMap> next;
  uint32_t offset;
  uint32_t count;

  std::span<const Register> registers() const { return {reinterpret_cast<const Register*>(this + 1), count}; }
};

/// The registers with live references, ascending. `pc` is the start of an instruction that has yet to run, or is
/// within_call() of a call in progress, whose arguments belong to the callee by then.
///
/// A register is live as a reference if some path uses it as one before writing it. In verifiable code it then holds
/// one on every path that leads here, so no types are inferred and slots need no tags.
///
/// In a program's first translation of a method, so is every local that holds a reference. Programs that count on an
/// object lasting to the end of its variable's scope are wrong, but HotSpot's interpreter lets them work.
std::vector<Register> find_live_references(const Code& code, const Instruction* pc);

/// The registers that some path reads as primitives before writing them.
std::vector<Register> find_live_primitives(const Code& code, const Instruction* pc);

/// The live references, remembered in the code. `scratch` holds the result if the metaspace has no room for it.
std::span<const Register> live_references(Code& code, const Instruction* pc, std::vector<Register>& scratch);

}  // namespace landfall
