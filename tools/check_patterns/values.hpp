// Edge values and seeded ones, in the form of Values.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string>

#include "share/compiler/assembler/operations.hpp"

namespace landfall::check_patterns {

class ValueSource {
 public:
  explicit ValueSource(uint64_t seed) : random_(seed) {}

  uint64_t bits() { return random_(); }
  size_t below(size_t bound) { return static_cast<uint32_t>(random_()) % bound; }

  template <typename List>
  auto one_of(const List& list) {
    return list[below(std::size(list))];
  }

  uint64_t draw(ValueType type);

  /// The value itself, or the next one either way.
  uint64_t draw_near(ValueType type, uint64_t value);

 private:
  std::mt19937_64 random_;
};

std::span<const uint64_t> edges_of(ValueType type);

bool is_nan(ValueType type, uint64_t value);

/// An i32 sign-extended, and an f32 zero-extended.
uint64_t normalized(ValueType type, uint64_t value);

std::string text_of_value(ValueType type, uint64_t value);

/// In the CPU's byte order, and at any alignment.
void write_value(void* address, uint32_t size, uint64_t value);
uint64_t read_value(const void* address, uint32_t size);

}  // namespace landfall::check_patterns
