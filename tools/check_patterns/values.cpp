#include "tools/check_patterns/values.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <limits>
#include <vector>

namespace landfall::check_patterns {
namespace {

using enum ValueType;

template <typename T, typename Bits>
std::vector<uint64_t> float_edges() {
  using Limits = std::numeric_limits<T>;
  std::vector<uint64_t> edges;
  // Ties, the ends of the integer types, and doubles that round to a float's ends.
  for (const double value : {0.0, 0.5, 1.0, 1.5, 2.5, 0.1, 0x1.000001p0, 0x1.000003p0, 0x1p31 - 1, 0x1p31, 0x1p31 + 1,
                             0x1p32, 0x1p63 - 1024, 0x1p63, 0x1p-150, 0x1.fffffep127}) {
    edges.push_back(std::bit_cast<Bits>(static_cast<T>(value)));
  }
  for (const T value : {Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity(), Limits::quiet_NaN()}) {
    edges.push_back(std::bit_cast<Bits>(value));
  }
  for (size_t index = edges.size(); index-- > 0;) {
    edges.push_back(edges[index] ^ uint64_t{1} << (8 * sizeof(T) - 1));
  }
  return edges;
}

/// Each stands with its complement.
std::vector<uint64_t> integer_edges(ValueType type) {
  std::vector<uint64_t> edges{0, 1, 2, 7, 31, 32, 63, 64, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF, 0x100'0001};
  edges.insert(edges.end(), {0x7FFF'FFFE, 0x7FFF'FFFF});
  if (type == I64) {
    // The third becomes another float by way of a double.
    edges.insert(edges.end(), {0x8000'0000, 0xFFFF'FFFF, 0x4000'0040'0000'0001, 0x1'0000'0000, INT64_MAX});
  }
  for (size_t index = edges.size(); index-- > 0;) {
    edges.push_back(~edges[index]);
  }
  return edges;
}

/// A CPU may change the bits of a signalling NaN as it copies it, and Java allows that.
uint64_t quieted(ValueType type, uint64_t value) {
  const uint64_t quiet = type == F32 ? std::bit_cast<uint32_t>(std::numeric_limits<float>::quiet_NaN())
                                     : std::bit_cast<uint64_t>(std::numeric_limits<double>::quiet_NaN());
  return is_nan(type, value) ? quiet ^ (value & 0xFF) : value;
}

size_t position_of_low_bytes(uint32_t size) {
  return std::endian::native == std::endian::big ? sizeof(uint64_t) - size : 0;
}

}  // namespace

uint64_t ValueSource::draw(ValueType type) {
  const size_t choice = below(3);
  if (choice == 0) {
    return one_of(edges_of(type));
  }
  if (choice == 1) {
    return quieted(type, normalized(type, bits()));
  }
  const int64_t any_size = static_cast<int64_t>(bits()) >> below(64);
  if (type == F32) {
    return std::bit_cast<uint32_t>(static_cast<float>(any_size) / 16);
  }
  return type == F64 ? std::bit_cast<uint64_t>(static_cast<double>(any_size) / 16) : normalized(type, any_size);
}

uint64_t ValueSource::draw_near(ValueType type, uint64_t value) {
  return quieted(type, normalized(type, value + one_of(std::array{0, 0, 1, -1})));
}

std::span<const uint64_t> edges_of(ValueType type) {
  static const std::vector<uint64_t> kEdges[] = {integer_edges(I32), integer_edges(I64), float_edges<float, uint32_t>(),
                                                 float_edges<double, uint64_t>()};
  return kEdges[(is_float(type) ? 2 : 0) + (size_of(type) == 8 ? 1 : 0)];
}

bool is_nan(ValueType type, uint64_t value) {
  return (type == F32 && (value & INT32_MAX) > 0x7F80'0000) ||
         (type == F64 && (value & INT64_MAX) > uint64_t{0x7FF} << 52);
}

uint64_t normalized(ValueType type, uint64_t value) {
  if (type == I32) {
    return static_cast<uint64_t>(static_cast<int32_t>(value));
  }
  return type == F32 ? static_cast<uint32_t>(value) : value;
}

std::string text_of_value(ValueType type, uint64_t value) {
  const auto low = static_cast<uint32_t>(value);
  if (is_float(type)) {
    return type == F32 ? fmt::format("{} ({:#x})", std::bit_cast<float>(low), low)
                       : fmt::format("{} ({:#x})", std::bit_cast<double>(value), value);
  }
  const auto number = static_cast<int64_t>(normalized(type, value));
  return number > -256 && number < 256 ? std::to_string(number) : fmt::format("{:#x}", type == I32 ? low : value);
}

void write_value(void* address, uint32_t size, uint64_t value) {
  std::memcpy(address, reinterpret_cast<const uint8_t*>(&value) + position_of_low_bytes(size), size);
}

uint64_t read_value(const void* address, uint32_t size) {
  uint64_t value = 0;
  std::memcpy(reinterpret_cast<uint8_t*>(&value) + position_of_low_bytes(size), address, size);
  return value;
}

}  // namespace landfall::check_patterns
