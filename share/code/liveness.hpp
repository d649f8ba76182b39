#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "share/code/code.hpp"
#include "share/utilities/bit_set.hpp"

namespace landfall {

enum class RegisterUse : uint8_t { Reference, Primitive };

/// The registers that some path from `pc` uses in this way before writing them. `pc` is the start of an instruction
/// that has yet to run, or lies within one that has read its operands and has yet to write its result or throw.
BitSet find_live_registers(const Code& code, const Instruction* pc, RegisterUse use);

/// The same for both uses and all instructions at once, by their numbers.
class LivenessTable {
 public:
  struct Live {
    std::span<const uint64_t> all;
    std::span<const uint64_t> references;

    bool contains(uint32_t reg) const { return BitSet::contains(all, reg); }
    bool is_reference(uint32_t reg) const { return BitSet::contains(references, reg); }

    size_t count() const {
      size_t sum = 0;
      for (const uint64_t word : all) {
        sum += static_cast<size_t>(std::popcount(word));
      }
      return sum;
    }

    /// Calls `visit(register, is_reference)`.
    template <typename Visitor>
    void for_each(const Visitor& visit) const {
      BitSet::for_each(all, [&](uint32_t reg) { visit(reg, is_reference(reg)); });
    }
  };

  explicit LivenessTable(const Code& code);

  Live before(size_t number) const { return at(start_of(number, false)); }
  Live within(size_t number) const { return at(start_of(number, true)); }

 private:
  size_t start_of(size_t number, bool is_within) const { return 2 * width_ * (2 * number + (is_within ? 1 : 0)); }
  Live at(size_t start) const { return {{&words_[start], width_}, {&words_[start + width_], width_}}; }

  /// The words of one set.
  size_t width_;
  std::vector<uint64_t> words_;
};

}  // namespace landfall
