#pragma once

#include <cstdint>
#include <random>

#include "share/compiler/assembler/cpu_description.hpp"

namespace landfall {

/// Draws operands of a description's types: the ends of each range, the shapes that encodings tell apart, and noise.
class OperandSource {
 public:
  OperandSource(const CpuDescription& cpu, uint64_t seed) : cpu_(cpu), random_(seed) {}

  /// It may still be one that a `where` or a `require` refuses.
  Operand draw(uint8_t type);

 private:
  uint64_t below(uint64_t bound) { return random_() % bound; }
  uint8_t draw_register(const OperandType& type);
  int64_t draw_number(const OperandType& type);
  int64_t draw_shape();

  const CpuDescription& cpu_;
  std::mt19937_64 random_;
};

}  // namespace landfall
