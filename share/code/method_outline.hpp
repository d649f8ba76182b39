#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "share/code/bytecode_operands.hpp"
#include "share/objects/method.hpp"

namespace landfall {

/// What the translator throws for bytecode that no verifier would pass. It checks only what keeps itself safe.
struct MalformedBytecode {
  std::string_view reason;
};

/// What one pass over a method's bytecode tells the translator before it starts.
class MethodOutline {
 public:
  explicit MethodOutline(const Method& method);

  /// A block starts at the first bytecode, at each branch target and handler, and after each `jsr`.
  bool starts_block(uint32_t bci) const { return has(bci, kBlockStart); }
  bool is_loop_header(uint32_t bci) const { return has(bci, kLoopHeader); }
  bool is_handler(uint32_t bci) const { return has(bci, kHandler); }

  /// Ascending.
  std::span<const uint16_t> block_starts() const { return block_starts_; }
  /// The locals that some instruction writes, ascending.
  std::span<const uint16_t> written_locals() const { return written_locals_; }
  bool is_written(uint16_t local) const;

  // These are found only in lambda forms and @ForceInline methods, which pass constant handles through locals.

  /// A store that puts back what a local held, after a `checkcast`. It does not count as a write.
  bool is_recast(uint32_t bci) const { return has(bci, kRecast); }
  /// A store whose value is what every later bytecode finds in that local. Local 0 of a lambda form does not count as
  /// written by one.
  bool is_settling_store(uint32_t bci) const { return has(bci, kSettlingStore); }

  bool has_loops() const { return has_loops_; }
  bool has_subroutines() const { return has_subroutines_; }
  bool has_monitors() const { return has_monitors_; }
  bool writes_fields() const { return writes_fields_; }
  uint32_t dispatched_call_count() const { return dispatched_call_count_; }

  /// Whether there is one return instruction, and it is reached only from the instruction before it.
  bool has_single_exit() const { return return_count_ == 1 && (last_return_ == 0 || !starts_block(last_return_)); }

 private:
  static constexpr uint8_t kInstructionStart = 1;
  static constexpr uint8_t kBlockStart = 2;
  static constexpr uint8_t kLoopHeader = 4;
  static constexpr uint8_t kHandler = 8;
  static constexpr uint8_t kRecast = 16;
  static constexpr uint8_t kSettlingStore = 32;

  bool has(uint32_t bci, uint8_t mark) const { return (marks_[bci] & mark) != 0; }
  void note_instruction(const uint8_t* code, uint32_t bci, uint32_t length);
  void classify_stores(const Method& method);
  bool stores_own_cast(const uint8_t* code, uint32_t bci, uint16_t local) const;
  void start_block(uint32_t bci, uint8_t further_marks = 0);
  void note_branch(uint32_t from, uint32_t to);

  /// For each bytecode index, and the one past the end.
  std::vector<uint8_t> marks_;
  std::vector<uint16_t> block_starts_;
  std::vector<uint16_t> written_locals_;
  uint32_t dispatched_call_count_ = 0;
  uint32_t return_count_ = 0;
  uint32_t last_return_ = 0;
  bool has_loops_ = false;
  bool has_subroutines_ = false;
  bool has_monitors_ = false;
  bool writes_fields_ = false;
};

}  // namespace landfall
