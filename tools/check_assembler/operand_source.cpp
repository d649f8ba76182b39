#include "tools/check_assembler/operand_source.hpp"

#include <bit>

#include "share/compiler/assembler/description_support.hpp"

namespace landfall {

uint8_t OperandSource::draw_register(const OperandType& type) {
  uint64_t rest = type.registers;
  for (uint64_t skipped = below(static_cast<uint64_t>(std::popcount(rest))); skipped > 0; --skipped) {
    rest &= rest - 1;
  }
  return static_cast<uint8_t>(std::countr_zero(rest));
}

/// Near a power of two, or a rotated run of ones that is repeated.
int64_t OperandSource::draw_shape() {
  if (below(2) == 0) {
    const uint64_t near = (uint64_t{1} << below(64)) + below(3) - 1;
    return static_cast<int64_t>(below(2) == 0 ? near : 0 - near);
  }
  const uint64_t size = uint64_t{2} << below(6);
  uint64_t bits = (uint64_t{1} << below(size)) - 1;
  for (uint64_t filled = size; filled < 64; filled *= 2) {
    bits |= bits << filled;
  }
  return description::sign_extend(static_cast<int64_t>(std::rotl(bits, static_cast<int>(below(64)))),
                                  below(2) == 0 ? 32 : 64);
}

int64_t OperandSource::draw_number(const OperandType& type) {
  const uint64_t span = static_cast<uint64_t>(type.maximum) - static_cast<uint64_t>(type.minimum);
  const int64_t noise =
      description::add(type.minimum, static_cast<int64_t>(span == UINT64_MAX ? random_() : below(span + 1)));
  const int64_t choices[] = {type.minimum, type.maximum, 0, draw_shape(), draw_shape(), draw_shape(), noise, noise};
  const int64_t choice = choices[below(std::size(choices))];
  return (choice >= type.minimum && choice <= type.maximum ? choice : noise) & -int64_t{type.alignment};
}

Operand OperandSource::draw(uint8_t type_number) {
  const OperandType& type = cpu_.operand_types[type_number];
  if (type.kind == Operand::Kind::Immediate || type.kind == Operand::Kind::Label) {
    return {.kind = type.kind, .value = draw_number(type)};
  }
  if (type.kind != Operand::Kind::Address) {
    return Operand::in(type.kind, draw_register(type));
  }
  // A part that must be there is left out now and then too, and the encoder refuses that.
  const auto part = [&](size_t index) {
    return type.parts[index] == OperandType::kAbsent || below(5) == 0 ? Operand{} : draw(type.parts[index]);
  };
  const Operand base = part(0);
  const Operand index = part(1);
  const int64_t scale = index.is_register() ? part(2).value : 0;
  return Operand::at(base, index, scale, part(3).value);
}

}  // namespace landfall
