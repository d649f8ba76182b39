#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "share/code/instruction.hpp"
#include "share/compiler/assembler/assembler.hpp"

namespace landfall {

/// How far a forward branch is assumed to go: within the code for one instruction, and otherwise.
struct Reach {
  /// For so many bytes of register code.
  static Reach guess(uint32_t source_size);
  /// After an attempt of this size has failed. False if no branch could reach further.
  bool lengthen(size_t code_size);

  uint32_t near;
  uint32_t far;
};

/// The words of the metaspace that lead into a piece of native code.
struct CodeLinks {
  /// A Skip instruction.
  struct Entrance {
    const Instruction* pc;
    uint32_t position;
    bool is_after_call;
  };

  /// Each word is to get a label's offset in the code cache.
  struct JumpTable {
    std::span<uint32_t> words;
    std::vector<Operand> labels;
  };

  /// Writes the offsets, for code that lies at `offset` in the cache. It comes first: a thread may enter as soon as a
  /// head or a method's entry says so.
  void resolve(const Assembler& assembler, uint32_t offset) const;
  /// Turns each Skip into the instruction that enters, in their order.
  void open() const;
  /// The reverse, for any instruction.
  static void close(const Instruction* pc);

  std::vector<Entrance> entrances;
  std::vector<JumpTable> jump_tables;
};

}  // namespace landfall
