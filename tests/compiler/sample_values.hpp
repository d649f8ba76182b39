#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>

#include "share/compiler/optimizer/graph/kinds.hpp"

namespace landfall::optimizer {

/// Seeded bits for values of any type, most of them at some edge.
class SampleValues {
 public:
  uint64_t below(uint64_t limit) { return random_() % limit; }

  int64_t next(Type type) {
    if (type == Type::Float) {
      return std::bit_cast<int32_t>(next_float<float, uint32_t>());
    }
    if (type == Type::Double) {
      return std::bit_cast<int64_t>(next_float<double, uint64_t>());
    }
    const uint64_t power = uint64_t{1} << below(width_of(type));
    const uint64_t choices[] = {below(5) - 2,           below(70), power, power - 1, 0 - power, power + 1,
                                random_() >> below(64), random_()};
    const uint64_t bits = choices[below(std::size(choices))];
    return width_of(type) == 32 ? static_cast<int32_t>(bits) : static_cast<int64_t>(bits);
  }

 private:
  template <typename T, typename Bits>
  T next_float() {
    using Limits = std::numeric_limits<T>;
    const T choices[] = {0,
                         1,
                         2,
                         0.5,
                         65504,
                         65520,
                         Limits::max(),
                         Limits::denorm_min(),
                         Limits::infinity(),
                         Limits::quiet_NaN(),
                         static_cast<T>(next(Type::Long)),
                         std::bit_cast<T>(static_cast<Bits>(random_()))};
    return std::copysign(choices[below(std::size(choices))], below(2) == 0 ? T{1} : T{-1});
  }

  std::mt19937_64 random_{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp): the same in every run
};

/// Java does not say which NaN an operation gives.
inline int64_t with_one_nan(Type type, int64_t bits) {
  const bool is_nan = (type == Type::Float && std::isnan(std::bit_cast<float>(static_cast<int32_t>(bits)))) ||
                      (type == Type::Double && std::isnan(std::bit_cast<double>(bits)));
  return is_nan ? -1 : bits;
}

}  // namespace landfall::optimizer
