#include <algorithm>
#include <bit>
#include <type_traits>

#include "share/code/half_floats.hpp"
#include "share/code/intrinsics/leaf.hpp"
#include "share/code/intrinsics/tables.hpp"
#include "share/port/unaligned.hpp"

namespace landfall {
namespace {

/// Gathers the bits of `value` that `mask` selects at the low end, or scatters its lowest bits to those places.
template <typename T, bool kGathers>
T move_bits(T value, T mask) {
  using Bits = std::make_unsigned_t<T>;
  Bits result = 0;
  Bits packed = 1;
  for (auto rest = static_cast<Bits>(mask); rest != 0; rest &= rest - 1, packed <<= 1) {
    const Bits spread = rest & (0 - rest);
    const Bits is_set = (static_cast<Bits>(value) & (kGathers ? spread : packed)) != 0 ? ~Bits{0} : 0;
    result |= is_set & (kGathers ? packed : spread);
  }
  return static_cast<T>(result);
}

// NaNs are left to the library, which decides their bits.

std::optional<int32_t> half_to_float(int32_t half) {
  return half_floats::is_nan(half) ? std::nullopt : std::optional(half_floats::to_float_bits(half));
}

std::optional<int32_t> float_to_half(int32_t bits) {
  const int32_t half = half_floats::from_float_bits(bits);
  return half_floats::is_nan(half) ? std::nullopt : std::optional(half);
}

constexpr Intrinsic kMath[] = {
    {"min", "(II)I", Opcode::MinInt},  {"max", "(II)I", Opcode::MaxInt}, {"min", "(JJ)J", Opcode::MinLong},
    {"max", "(JJ)J", Opcode::MaxLong}, {"abs", "(I)I", Opcode::AbsInt},  {"sqrt", "(D)D", Opcode::SquareRoot},
};

constexpr Intrinsic kInteger[] = {
    {"rotateLeft", "(II)I", Opcode::RotateLeftInt},
    {"numberOfLeadingZeros", "(I)I", Opcode::LeadingZerosInt},
    {"numberOfTrailingZeros", "(I)I", Opcode::TrailingZerosInt},
    {"bitCount", "(I)I", Opcode::BitCountInt},
    {"reverseBytes", "(I)I", leaf<byte_swap<int32_t>>},
    {"compress", "(II)I", leaf<move_bits<int32_t, true>>},
    {"expand", "(II)I", leaf<move_bits<int32_t, false>>},
};

constexpr Intrinsic kLong[] = {
    {"rotateLeft", "(JI)J", Opcode::RotateLeftLong},
    {"numberOfLeadingZeros", "(J)I", Opcode::LeadingZerosLong},
    {"numberOfTrailingZeros", "(J)I", Opcode::TrailingZerosLong},
    {"bitCount", "(J)I", Opcode::BitCountLong},
    {"reverseBytes", "(J)J", leaf<byte_swap<int64_t>>},
    {"compress", "(JJ)J", leaf<move_bits<int64_t, true>>},
    {"expand", "(JJ)J", leaf<move_bits<int64_t, false>>},
};

// A slot holds a float as it does the int with the same bits, and a double as the long.
constexpr Intrinsic kFloat[] = {
    {"floatToRawIntBits", "(F)I", Opcode::Move},
    {"intBitsToFloat", "(I)F", Opcode::Move},
    {"float16ToFloat", "(S)F", leaf<half_to_float>},
    {"floatToFloat16", "(F)S", leaf<float_to_half>},
};
constexpr Intrinsic kDouble[] = {{"doubleToRawLongBits", "(D)J", Opcode::Move},
                                 {"longBitsToDouble", "(J)D", Opcode::Move}};

constexpr Intrinsic kObjects[] = {{"checkIndex", "(II)I", Opcode::CheckIndex}};

constexpr IntrinsicClass kClasses[] = {
    {"java/lang/Math", kMath},       {"java/lang/StrictMath", kMath}, {"java/lang/Integer", kInteger},
    {"java/lang/Long", kLong},       {"java/lang/Float", kFloat},     {"java/lang/Double", kDouble},
    {"java/util/Objects", kObjects},
};

}  // namespace

std::span<const IntrinsicClass> number_intrinsics() {
  return kClasses;
}

}  // namespace landfall
