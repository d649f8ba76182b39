// The compiler's own form of optimized code. It alone shows what an asm statement told the compiler: Clang makes the
// same object code with and without a "memory" clobber, until the day that it does not.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/landfall/text.hpp"

namespace landfall::tool::object_checks {

struct Statement {
  std::string text;
  bool stops_earlier = false;  ///< The compiler may not sink earlier accesses below it.
  bool stops_later = false;
  bool accesses = false;  ///< It is volatile, atomic, or assembly with operands.
  bool may_store = false;

  bool is_assembly = false;
  Words instructions;  ///< The lines of the assembly.
  Words clobbers;
  bool has_memory_operand = false;
};

struct BasicBlock {
  std::vector<Statement> statements;
  Words successors;
  bool returns = false;
};

struct OptimizedFunction {
  std::string entry;
  std::map<std::string, BasicBlock> blocks;
};

using OptimizedCode = std::map<std::string, OptimizedFunction>;

OptimizedCode parse_llvm_ir(const std::string& text);
OptimizedCode parse_gimple(const std::string& text);

/// Whether on every path the compiler is stopped at or before the first store; for a barrier, before the end.
bool stops_earlier_accesses(const OptimizedFunction& function, bool is_barrier);

/// Whether on every path the compiler is stopped at or after the last access; for a barrier, anywhere.
bool stops_later_accesses(const OptimizedFunction& function, bool is_barrier);

}  // namespace landfall::tool::object_checks
