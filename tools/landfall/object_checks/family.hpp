// What is known about a family of CPUs: the contents of a file in cpu/families. docs/cpu-families.md has the format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/landfall/object_checks/pattern.hpp"
#include "tools/landfall/text.hpp"

namespace landfall::tool::object_checks {

/// A set of the four pairs of an earlier and a later access.
using Pairs = unsigned;
inline constexpr Pairs kLoadLoad = 1;
inline constexpr Pairs kLoadStore = 2;
inline constexpr Pairs kStoreLoad = 4;
inline constexpr Pairs kStoreStore = 8;
inline constexpr Pairs kAllPairs = 15;

constexpr Pairs pair_of(bool earlier_stores, bool later_stores) {
  return 1U << ((earlier_stores ? 2 : 0) + (later_stores ? 1 : 0));
}

/// What an instruction or a library routine does.
enum class Kind {
  Unknown,
  Nothing,
  // These follow their operands' roles, and so may load and store too. Constants are folded from Move to Invert.
  Compute,
  Compare,
  Move,
  Add,
  Subtract,
  And,
  Or,
  Invert,
  Literal,
  Push,
  Pop,
  Link,
  Load,
  Store,
  // One access each.
  LoadLinked,
  StoreConditional,
  Update,
  CompareExchange,
  Bulk,  ///< A routine that moves memory in pieces of its own choice.
  Barrier,
  Branch,
  BranchIfEqual,
  BranchIfUnequal,
  Jump,
  Call,
  Return,
  Stop,
};

/// How an access is ordered by itself.
struct Ordering {
  bool is_plain() const { return !acquire && !release && !fence_before && !fence_after; }

  bool acquire = false;
  bool release = false;
  bool sequential = false;  ///< A release precedes a later acquire, if both are sequential.
  bool fence_before = false;
  bool fence_after = false;
  bool fences_if_stored = false;
};

/// When the instruction after a branch runs as its delay slot.
enum class DelaySlot { None, Always, IfTaken, IfBackwardTakenOrForwardNot };

/// One line about instructions or routines.
struct Rule {
  Kind kind = Kind::Unknown;
  Pattern pattern;
  std::string roles;  ///< A letter for each operand; the last one repeats.
  Words reads;        ///< Registers that no operand names.
  Words writes;
  Words renames;    ///< Pairs of a register and its name in the next register window.
  Words arguments;  ///< Of a routine.
  int size = 0;
  Ordering ordering;
  Pairs orders = 0;
  DelaySlot slot = DelaySlot::None;
  bool after_branch = false;  ///< The barrier orders only a load on which a branch before it depends.
  bool status_follows_load = false;
  bool writeback = false;
  bool may_skip = false;        ///< The next instruction may be skipped.
  bool is_conditional = false;  ///< Of a return.
  bool suggested = false;
  std::string herd;  ///< Its spelling in a litmus test; empty if the model does not know it.
};

/// How wide the accesses of the matching instructions are.
struct Width {
  Pattern pattern;
  int bytes = 0;
  std::vector<int> keeps;  ///< The sizes of element that stay whole, if not all up to `bytes`.
};

struct RegisterName {
  Pattern pattern;
  std::string name;
};

/// How to write litmus tests for herd7.
struct HerdDialect {
  std::string architecture;  ///< Empty if herd7 has no model.
  std::string model;
  bool partial = false;  ///< The model is stronger than the architecture, so the table must agree too.
  std::string register_prefix;
  int first_register = 0;
  std::string load;
  std::string store;
  std::string fence;
  std::string branch;
};

struct Family {
  /// Reads `name`.isa and the files that it includes, for a CPU whose pointers have `word` bytes.
  static Family read(const fs::path& folder, const std::string& name, int word);

  /// The family in `folder` that claims `triple`. Of several, it is the one that includes the others.
  static std::optional<Family> for_triple(const fs::path& folder, const std::string& triple, int word);

  /// The first rule that matches, or null.
  const Rule* instruction(const std::string& mnemonic, const std::string& text) const;
  const Rule* routine(const std::string& symbol) const;

  std::string name;
  Words included;
  int word = 0;

  bool gnu_disassembler = false;
  Words disassembler_flags;
  Words compile_flags;
  int radix = 10;
  Pattern prefixes;
  Pattern ignored_suffixes;  ///< Its group is the mnemonic without the suffix, as is that of `conditions`.
  Pattern conditions;
  Pattern memory_operands;
  std::vector<RegisterName> registers;

  Pattern zero_registers;
  std::string stack_pointer;
  Words global_pointers;
  Words argument_registers;
  Words result_registers;
  int stack_arguments = 0;
  int stack_argument_step = 0;
  bool aligned_pairs = false;
  bool calls_push = false;
  bool restarts_on_negative_stack = false;
  Words flag_clobbers;
  Pattern flag_setters;

  Pairs keeps = 0;  ///< The orders that hold without any barrier.
  HerdDialect herd;
  std::vector<Width> widths;
  std::vector<Rule> instructions;
  std::vector<Rule> routines;
};

}  // namespace landfall::tool::object_checks
